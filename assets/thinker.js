// The worker's entry point. The first message is a seed, and each later one is an encoded question for the engine.
// The engine posts encoded answers, or this posts "failed". The build puts wasm-bindgen's script ahead of this.

/** @param {number} seed */
async function load(seed) {
  // Bytes rather than a stream, which would insist on the right MIME type.
  const bytes = await (await fetch("worker_bg.wasm")).arrayBuffer();
  const { memory } = await wasm_bindgen({ module_or_path: bytes });
  // The benchmark reads the worker's size from here.
  Object.assign(self, { memory });
  return new wasm_bindgen.Thinker(seed);
}

/** A page of error must not pass for a stock with no puzzles left. */
async function fetchStock() {
  const response = await fetch("streams.txt");
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/** @type {ReturnType<typeof load> | undefined} */
let thinker;

/**
 * @param {Awaited<ReturnType<typeof load>>} engine
 * @param {Uint8Array} question
 */
async function answer(engine, question) {
  if (engine.needs_weights(question)) engine.load_weights(new Uint8Array(await (await fetch("ultimate.bin")).arrayBuffer()));
  if (engine.needs_stock(question)) engine.load_stock(await fetchStock());
  engine.respond(question);
}

onmessage = async ({ data }) => {
  try {
    if (thinker) await answer(await thinker, data);
    else await (thinker = load(data));
  } catch {
    postMessage("failed");
  }
};

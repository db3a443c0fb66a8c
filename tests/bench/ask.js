/** In the page: times a question up to its last answer. With `isAfresh` it goes to a new worker, whose start counts too. */
export async function ask({ question, isAfresh }) {
  if (isAfresh) window.thinker?.terminate();
  const started = performance.now();
  if (isAfresh || !window.thinker) {
    window.thinker = new Worker(`${document.documentElement.dataset.code}/thinker.js`);
    window.thinker.postMessage(1);
  }
  window.thinker.postMessage(Uint8Array.from(question));
  await new Promise((resolve, reject) => {
    // `Done` is the first kind of answer and holds nothing, so it is the byte 0.
    window.thinker.onmessage = ({ data }) => (data[0] === 0 ? resolve() : data === "failed" && reject(new Error("the worker failed")));
  });
  return performance.now() - started;
}

// Runs inline before the first paint: sets the theme, loads the app, and copes if that fails.

const root = document.documentElement;
// A stalled download counts as a failed one after this long.
const PATIENCE_MS = 30000;

try {
  root.dataset.theme = /&theme=(\w+)/.exec(localStorage.getItem("noughts.settings") ?? "")?.[1] ?? "system";
} catch {
  // Storage is blocked. The app says so when it starts.
}

// The page holds the menu. Any other address shows "Loading" until the app draws it.
function showPhase() {
  if (root.dataset.phase === "running" || root.dataset.phase === "failed") return;
  root.dataset.phase = location.hash.length > 2 ? "loading" : "menu";
}
showPhase();
addEventListener("hashchange", showPhase);

/** @type {Promise<unknown>} */
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

async function fail() {
  await parsed;
  if (root.dataset.phase === "failed") return;
  root.dataset.phase = "failed";
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#failure"));
  const screen = document.importNode(template.content, true).firstElementChild;
  if (!screen) return;
  screen.id = "failed";
  screen.querySelector("button")?.addEventListener("click", () => location.reload());
  // An open dialog would leave all else inert.
  document.querySelector("dialog")?.remove();
  document.querySelector("#app")?.after(screen);
}

// A Rust panic reaches JavaScript as a trap.
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError || event.filename?.includes(`/${root.dataset.code}/page`)) fail();
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError) fail();
});

async function start() {
  const stall = setTimeout(fail, PATIENCE_MS);
  // Bytes rather than a stream, which would insist on the right MIME type.
  const wasm = fetch(`${root.dataset.code}/page_bg.wasm`).then((response) => response.arrayBuffer());
  const [app, bytes] = await Promise.all([import(`./${root.dataset.code}/page.js`), wasm, parsed]);
  clearTimeout(stall);
  // A download that had stalled may still arrive.
  document.querySelector("#failed")?.remove();
  const exports = app.default({ module_or_path: bytes });
  addEventListener("morewanted", () => loadMore(exports));
  await exports;
}

/** @param {"loading" | "loaded" | "failed"} state */
function reportMore(state) {
  root.dataset.more = state;
  dispatchEvent(new Event("morechanged"));
}

/**
 * Loads the code of the screens that a game does not need. It fits itself into the running app.
 * @param {Promise<WebAssembly.ModuleImports>} app
 */
async function loadMore(app) {
  if (root.dataset.more && root.dataset.more !== "failed") return;
  reportMore("loading");
  try {
    const bytes = await (await fetch(`${root.dataset.code}/more.wasm`)).arrayBuffer();
    await WebAssembly.instantiate(bytes, { primary: await app });
    reportMore("loaded");
  } catch {
    reportMore("failed");
  }
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdates(registration) {
  const banner = /** @type {HTMLElement} */ (document.querySelector("#update"));
  const offer = () => {
    if (registration.waiting && registration.active) banner.hidden = false;
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
  banner.querySelector("button")?.addEventListener("click", () => {
    // Another tab may have taken the update already.
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  });
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

// A live room's server has said that this page is out of date.
addEventListener("updatewanted", async () => {
  const registration = await navigator.serviceWorker?.getRegistration();
  // Without its worker the page comes from the network, and then installs itself afresh.
  await registration?.unregister();
  location.reload();
});

parsed.then(() => {
  const notice = document.querySelector("#notice");
  notice?.querySelector("button")?.addEventListener("click", () => {
    notice.querySelector("span")?.replaceChildren();
    notice.classList.add("silent");
  });
});

start().then(() => {
  // Without a service worker, as over plain HTTP, the game still plays online.
  if (root.dataset.offline === "on") navigator.serviceWorker?.register("sw.js").then(offerUpdates).catch(() => {});
}, fail);

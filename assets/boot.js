// Runs inline before the first paint: sets the theme, loads the app, and copes if that fails.
/* global loadMoreWords, loadWords, parsed, preferredLanguage, root */

// A stalled download counts as a failed one after this long.
const PATIENCE_MS = 30000;

const LANGUAGE_KEY = "noughts.language";
// The saved choice of language, as it was when it last worked.
/** @type {string | null} */
let workingChoice = null;

try {
  workingChoice = localStorage.getItem(LANGUAGE_KEY);
  root.dataset.theme = /&theme=(\w+)/.exec(localStorage.getItem("noughts.settings") ?? "")?.[1] ?? "system";
  root.dataset.language = /&code=([\w-]+)/.exec(workingChoice ?? "")?.[1] ?? "";
} catch {
  // Storage is blocked. The app says so when it starts.
}

// The page is written in English, so in any other language it stays blank until its words come.
if (preferredLanguage(root.dataset.language) !== "en") root.dataset.words = "awaited";

// The page holds the menu. Any other address shows "Loading" until the app draws it.
function showPhase() {
  if (root.dataset.phase === "running" || root.dataset.phase === "failed") return;
  root.dataset.phase = location.hash.length > 2 ? "loading" : "menu";
}
showPhase();
addEventListener("hashchange", showPhase);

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

// Ahead of the wasm, since a first paint may be waiting for it.
const firstWords = loadWords(preferredLanguage(root.dataset.language)).catch(() => loadWords("en"));

async function start() {
  const stall = setTimeout(fail, PATIENCE_MS);
  // Bytes rather than a stream, which would insist on the right MIME type.
  const wasm = fetch(`${root.dataset.code}/page_bg.wasm`).then((response) => response.arrayBuffer());
  const [app, bytes] = await Promise.all([import(`./${root.dataset.code}/page.js`), wasm, firstWords]);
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
 * Loads the code, styles and words of the screens that a game does not need. It fits itself into the running app.
 * @param {Promise<WebAssembly.ModuleImports>} app
 */
async function loadMore(app) {
  if (root.dataset.more && root.dataset.more !== "failed") return;
  reportMore("loading");
  try {
    const [code, styles] = await Promise.all([fetch(`${root.dataset.code}/more.wasm`), fetch(`${root.dataset.code}/more.css`), loadMoreWords()]);
    if (!styles.ok) return reportMore("failed");
    const sheet = Object.assign(document.createElement("style"), { textContent: await styles.text() });
    await WebAssembly.instantiate(await code.arrayBuffer(), { primary: await app });
    document.head.append(sheet);
    reportMore("loaded");
  } catch {
    reportMore("failed");
  }
}

// The app keeps the language chosen in Settings in this attribute.
new MutationObserver(async () => {
  const [spoken, wanted] = [root.lang, preferredLanguage(root.dataset.language)];
  const hasLoaded = wanted === spoken || (await loadWords(wanted).then(() => true, () => false));
  if (root.lang !== spoken) {
    showNotice("");
    document.querySelector("#announcer")?.replaceChildren();
    dispatchEvent(new Event("wordschanged"));
  }
  if (!hasLoaded) showNotice(document.querySelector("#words-failed")?.textContent ?? "");
  settleChoice(hasLoaded);
}).observe(root, { attributeFilter: ["data-language"] });

/**
 * A choice that could not be met is taken back, so that the next start works and the player can try again.
 * @param {boolean} hasLoaded
 */
function settleChoice(hasLoaded) {
  try {
    if (hasLoaded) workingChoice = localStorage.getItem(LANGUAGE_KEY);
    else if (workingChoice === null) localStorage.removeItem(LANGUAGE_KEY);
    else localStorage.setItem(LANGUAGE_KEY, workingChoice);
  } catch {
    // Storage is blocked, so there is nothing to take back.
  }
  // As when another tab has saved, the app looks again.
  if (!hasLoaded) dispatchEvent(new Event("storage"));
}

/** @param {string} text Nothing, to take the notice away. */
function showNotice(text) {
  document.querySelector("#notice span")?.replaceChildren(text);
  document.querySelector("#notice")?.classList.toggle("silent", !text);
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

parsed.then(() => document.querySelector("#notice button")?.addEventListener("click", () => showNotice("")));

start().then(() => {
  // Without a service worker, as over plain HTTP, the game still plays online.
  if (root.dataset.offline === "on") navigator.serviceWorker?.register("sw.js").then(offerUpdates).catch(() => {});
}, fail);

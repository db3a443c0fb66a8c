// Runs inline before the first paint: sets the theme, loads the app, and says so if that fails.
/* exported boot */
/* global codeUrl, parsed, root, showFirstWords, workOffline */

// A stalled download counts as a failed one after this long.
const PATIENCE_MS = 30000;

// The smallest module that needs SIMD: the header, and the type of a function that returns a vector.
const SIMD_MODULE = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

/**
 * One field of what the app has stored. Empty if storage is blocked, which the app reports when it starts.
 * @param {string} entry
 * @param {string} field
 */
function stored(entry, field) {
  try {
    return new URLSearchParams(localStorage.getItem(`noughts.${entry}`) ?? "").get(field) ?? "";
  } catch {
    return "";
  }
}

/** The page holds the menu. Any other address shows "Loading" until the app draws it. */
function showWaiting() {
  root.dataset.phase = location.hash.length > 2 ? "loading" : "menu";
}

/** @param {"running" | "failed"} phase */
function stopWaiting(phase) {
  removeEventListener("hashchange", showWaiting);
  root.dataset.phase = phase;
}

/** @param {"failure" | "no-wasm" | "no-simd"} cause The template that explains it. */
async function fail(cause) {
  await parsed;
  if (root.dataset.phase === "failed") return;
  stopWaiting("failed");
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(cause));
  const screen = document.importNode(template.content, true).firstElementChild;
  if (!screen) return;
  screen.id = "failed";
  screen.querySelector("button")?.addEventListener("click", () => location.reload());
  // An open dialog would leave all else inert.
  document.querySelector("dialog")?.remove();
  document.querySelector("#app")?.after(screen);
}

/** A Rust panic reaches JavaScript as a trap. */
function watchForPanics() {
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError || event.filename?.startsWith(codeUrl("page"))) fail("failure");
  });
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof WebAssembly.RuntimeError) fail("failure");
  });
}

/** Added after the menu's own styles, and from a script, so that the first paint does not wait for it. */
async function loadStyles() {
  await parsed;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: codeUrl("styles.css") });
  await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
}

/** Compiles it as it arrives. That needs the right MIME type, which not every host sends. */
async function compileWasm() {
  const { body } = await fetch(codeUrl("page_bg.wasm"));
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}

function missingFeature() {
  if (typeof WebAssembly === "undefined") return "no-wasm";
  return WebAssembly.validate(SIMD_MODULE) ? undefined : "no-simd";
}

/** @param {Promise<void>} firstWords */
async function start(firstWords) {
  const missing = missingFeature();
  const stall = setTimeout(() => fail(missing ?? "failure"), PATIENCE_MS);
  if (missing) {
    await firstWords.catch(() => {});
    return fail(missing);
  }

  watchForPanics();
  const [app, wasm] = await Promise.all([import(codeUrl("page.js")), compileWasm(), firstWords, loadStyles()]);
  clearTimeout(stall);
  // A download that had stalled may still arrive.
  document.querySelector("#failed")?.remove();
  if (root.dataset.phase === "failed") showWaiting();
  await app.default({ module_or_path: wasm });
  if (root.dataset.offline === "on") workOffline();
}

/** What src/platform/page.rs imports. */
const boot = { showApp: () => stopWaiting("running") };

root.dataset.theme = stored("settings", "theme") || "system";
showWaiting();
addEventListener("hashchange", showWaiting);
// Ahead of the wasm, since the first paint may be waiting for them. So may a failure, to be told in the player's language.
const firstWords = showFirstWords(stored("language", "code"));
start(firstWords).catch(() => firstWords.finally(() => fail("failure")).catch(() => {}));

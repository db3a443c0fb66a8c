// The service worker: keeps one whole version of the site for use offline.
// The build puts VERSION, FILES and CATALOGUES, each with its hash, ahead of this.
/* global preferredLanguage */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
// Caches belong to the origin, which other sites may share.
const PREFIX = `noughts ${scope} `;
const cacheName = PREFIX + VERSION;
const isOnThisComputer = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/.test(new URL(scope).hostname);
// A server on this computer answers at once, or is stuck.
const PATIENCE_MS = 2000;

/** @param {[string, string]} file */
const checkedRequest = ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" });
/** @param {string} path */
const languageOf = (path) => /\/words-([\w-]+)\.json$/.exec(path)?.[1];
/** @param {(string | undefined)[]} languages */
const cataloguesOf = (languages) => CATALOGUES.filter(([path]) => languages.includes(languageOf(path)));

/** The catalogues that any version here has needed, or else the browser's language. */
async function wantedCatalogues() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const kept = (await Promise.all(ours.map(async (name) => (await caches.open(name)).keys()))).flat();
  const needed = cataloguesOf(kept.map(({ url }) => languageOf(url)));
  return needed.length ? needed : cataloguesOf([preferredLanguage()]);
}

async function fill() {
  // All or nothing: a file that is cut short, or from another version, fails its hash and the old version stays.
  const requests = [...FILES, ...(await wantedCatalogues())].map(checkedRequest);
  await (await caches.open(cacheName)).addAll(requests);
}

/**
 * Keeps a language when it is first asked for. Offline, a start in another is better than no game.
 * @param {string} path
 */
async function fetchCatalogue(path) {
  const cache = await caches.open(cacheName);
  await cache.addAll(cataloguesOf([languageOf(path)]).map(checkedRequest)).catch(() => {});
  const others = CATALOGUES.map(([other]) => other);
  const kept = await Promise.all([path, ...others].map((candidate) => cache.match(candidate)));
  return kept.find(Boolean) ?? Response.error();
}

/** Another site on the origin may have cleared the cache. If this fails, the next visit tries again. */
async function refill() {
  const kept = await Promise.all(FILES.map(([path]) => caches.match(path, { cacheName })));
  if (kept.includes(undefined)) await fill().catch(() => {});
}

/** @param {string} [keep] */
async function deleteCaches(keep) {
  const unwanted = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== keep);
  await Promise.all(unwanted.map((name) => caches.delete(name)));
}

async function activate() {
  await worker.clients.claim();
  // Another tab may be mid-game on an old version, and yet to load that version's worker.
  if ((await worker.clients.matchAll()).length <= 1) await deleteCaches(cacheName);
}

/** Whether this address now serves a debug build or another project, as a developer's port often does. */
async function isDisplaced() {
  try {
    const response = await fetch(scope, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    return !/data-offline="?on\b/.test(await response.text());
  } catch {
    return false;
  }
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.split(/[?#]/)[0] ?? "";
  const cached = (await caches.match(url === scope ? "index.html" : url, { cacheName })) ?? (await caches.match(url));
  const catalogue = CATALOGUES.find(([path]) => url === scope + path);
  if (catalogue && !cached) return fetchCatalogue(catalogue[0]);
  // Hosts often redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return cached?.redirected ? new Response(cached.body, cached) : (cached ?? fetch(request));
}

/** @param {FetchEvent} event */
async function visit(event) {
  if (isOnThisComputer && (await isDisplaced())) {
    await Promise.all([worker.registration.unregister(), deleteCaches()]);
    return fetch(event.request);
  }
  event.waitUntil(refill());
  // The server renews the cookie of a device's copy only for a navigation, so it must see this one too.
  fetch(event.request).catch(() => {});
  return respond(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { method, mode } = event.request;
  // Requests about the copy are POSTs, so they are neither answered nor kept here.
  if (method === "GET") event.respondWith(mode === "navigate" ? visit(event) : respond(event.request));
});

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
const SIGN_IN_PATIENCE_MS = 10000;

// Whether something other than the live server answered the page's last poll for it.
let isPollIntercepted = false;

/** @param {[string, string]} file */
const checkedRequest = ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" });
/** @param {string} path */
const languageOf = (path) => /\/(?:words|lessons)-([\w-]+)\.\w+$/.exec(path)?.[1];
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
  const kind = path.slice(path.lastIndexOf("."));
  const others = CATALOGUES.map(([other]) => other).filter((other) => other.endsWith(kind));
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

/** @param {Response} response */
const isOurPage = async (response) => /data-offline="?on\b/.test(await response.text());

/** Whether this address now serves a debug build or another project, as a developer's port often does. */
async function isDisplaced() {
  try {
    const response = await fetch(scope, { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
    return !asksToSignIn(response) && !(await isOurPage(response));
  } catch {
    return false;
  }
}

/** @param {Response} response */
const asksToSignIn = ({ type, status }) => type === "opaqueredirect" || status === 401 || status === 403;

/** @param {Request} request */
async function poll(request) {
  const response = await fetch(request).catch(() => Response.error());
  isPollIntercepted = response.type !== "error" && response.status !== 204 && response.status < 500;
  return response;
}

/**
 * A proxy's page in place of ours, if that is what the network soon gives.
 * @param {Promise<Response>} answer
 */
async function signInPage(answer) {
  /** @type {Promise<undefined>} */
  const stalled = new Promise((resolve) => setTimeout(resolve, SIGN_IN_PATIENCE_MS));
  const response = await Promise.race([answer.catch(() => undefined), stalled]);
  if (!response || asksToSignIn(response)) return response;
  return response.ok && !(await isOurPage(response.clone())) ? response : undefined;
}

/** @param {Request} request */
async function fromCache(request) {
  const url = request.url.split(/[?#]/)[0] ?? "";
  const cached = (await caches.match(url === scope ? "index.html" : url, { cacheName })) ?? (await caches.match(url));
  const catalogue = CATALOGUES.find(([path]) => url === scope + path);
  if (catalogue && !cached) return fetchCatalogue(catalogue[0]);
  // Hosts often redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return cached?.redirected ? new Response(cached.body, cached) : cached;
}

/** @param {FetchEvent} event */
async function visit(event) {
  if (isOnThisComputer && (await isDisplaced())) {
    await Promise.all([worker.registration.unregister(), deleteCaches()]);
    return fetch(event.request);
  }
  event.waitUntil(refill());
  // The server renews the cookie of a device's copy only for a navigation, so it must see this one too.
  const answer = fetch(event.request);
  answer.catch(() => {});
  // Once a sign-in proxy's session has expired, the cached page could never reach the server again.
  const signIn = isPollIntercepted ? await signInPage(answer) : undefined;
  return signIn ?? (await fromCache(event.request)) ?? answer;
}

/** @param {FetchEvent} event */
async function respond(event) {
  const { request } = event;
  if (request.mode === "navigate") return visit(event);
  if (request.url === `${scope}live`) return poll(request);
  return (await fromCache(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  // Requests about the copy are POSTs, so they are neither answered nor kept here.
  if (event.request.method === "GET") event.respondWith(respond(event));
});

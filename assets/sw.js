// The service worker: keeps one whole version of the site for use offline.
// The build puts VERSION and FILES, each with its hash, ahead of this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
// Caches belong to the origin, which other sites may share.
const PREFIX = `noughts ${scope} `;

async function install() {
  // All or nothing: a file that is cut short, or from another version, fails its hash and the old version stays.
  const requests = FILES.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }));
  await (await caches.open(PREFIX + VERSION)).addAll(requests);
}

async function activate() {
  await worker.clients.claim();
  // Another tab may be mid-game on an old version, and yet to load that version's worker.
  if ((await worker.clients.matchAll()).length > 1) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.split(/[?#]/)[0] ?? "";
  const cache = await caches.open(PREFIX + VERSION);
  const cached = (await cache.match(url === scope ? "index.html" : url)) ?? (await caches.match(url));
  // Hosts often redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return cached?.redirected ? new Response(cached.body, cached) : (cached ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

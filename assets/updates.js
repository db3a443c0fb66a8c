// Installs the service worker, and offers each new version that it fetches.
/* exported updates, workOffline */

/** Without a service worker, as over plain HTTP, the game still plays online. */
function workOffline() {
  navigator.serviceWorker?.register("sw.js").then(offerUpdates).catch(() => {});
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

/** What src/platform/live.rs imports. */
const updates = {
  async reloadLatest() {
    const registration = await navigator.serviceWorker?.getRegistration();
    // Without its worker the page comes from the network, and then installs itself afresh.
    await registration?.unregister();
    location.reload();
  },
};

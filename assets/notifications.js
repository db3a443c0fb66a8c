// The part of the service worker that shows notifications. The build puts NOTIFICATION_WORDS and sw.js ahead of this.
/* global preferredLanguage, scope, worker */

/**
 * A worker cannot read the page's storage, so assets/words.js leaves these for it.
 * @param {"language" | "nicknames"} name
 */
async function told(name) {
  const kept = await caches.match(name, { cacheName: "noughts-notifications" }).catch(() => undefined);
  return kept?.text();
}

/**
 * The page sets the true count when it next asks the server.
 * @param {string} [closing] The tag of one that may still be listed.
 */
async function showCount(closing) {
  const showing = (await worker.registration.getNotifications()).filter(({ tag }) => tag !== closing);
  await navigator.setAppBadge?.(showing.length).catch(() => {});
}

/**
 * Even a push that makes no sense is shown, or Safari would end the subscription.
 * @param {URLSearchParams} notice
 */
async function notify(notice) {
  const lang = preferredLanguage(await told("language"));
  const { direction, friend, games, kinds, namelessKinds, title } = NOTIFICATION_WORDS[lang];
  const room = notice.get("room") ?? "";
  const name = new URLSearchParams(await told("nicknames")).get(room) || notice.get("name");
  const sentences = name ? kinds : { ...kinds, ...namelessKinds };
  /** @type {Record<string, string>} */
  const slots = {
    // Isolated, so that a name in any script leaves the sentence around it alone.
    name: `\u2068${name || friend}\u2069`,
    game: games[notice.get("game") ?? ""] ?? title,
  };
  const sentence = (sentences[notice.get("kind") ?? ""] ?? sentences.turn).replace(/\u2068?\{(name|game)\}\u2069?/g, (_, slot) => slots[slot]);
  // Without `renotify`, one that replaces another would come in silence.
  const options = { tag: room || title, renotify: true, icon: "icons/icon-192.png", lang, dir: direction };
  await worker.registration.showNotification(sentence, options);
  await showCount();
}

/**
 * In a window that already has it, or else in any of ours, or else in a new one.
 * @param {string} room
 */
async function openRoom(room) {
  const url = /^\w{6}$/.test(room) ? `${scope}#/live/${room}` : scope;
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((client) => client.url === url) ?? (await windows[0]?.navigate(url).catch(() => undefined));
  await (open ? open.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("push", (event) => event.waitUntil(notify(new URLSearchParams(event.data?.text()))));
worker.addEventListener("notificationclick", (event) => {
  const { tag } = event.notification;
  event.notification.close();
  event.waitUntil(Promise.all([openRoom(tag), showCount(tag)]));
});

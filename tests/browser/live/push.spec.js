// Notifications, from the server through a mock push service to the real service worker.

import { randomBytes } from "node:crypto";

import { PHONE } from "../chromium.js";
import { PushService } from "./push-service.js";
import { test as base, expect, Phone } from "./support.js";

const test = base.extend({
  push: async ({ server }, use) => {
    const push = await new PushService().start(server.folder);
    server.variables = { SSL_CERT_FILE: push.certificate, NOUGHTS_PUSH_HOST: push.host };
    await server.start();
    await use(push);
    push.close();
  },
});

/** The menu's request, as `docs/live.md` gives it. */
async function inquire(server, ...lines) {
  const response = await fetch(`${server.url}friends`, { method: "POST", headers: { origin: server.url.slice(0, -1) }, body: lines.join("\n") });
  return response.text();
}

const pushKey = (report) => /^report .*push=([\w-]+)/.exec(report)?.[1];

/** A room of Four in a row with nobody in it, where Ann has subscribed to each of these. Bo has the first move. */
async function emptyRoom(page, server, ...subscriptions) {
  const secrets = [1, 2].map(() => randomBytes(16).toString("hex"));
  await page.goto(`${server.url}health`);
  const code = await page.evaluate(async ([ann, bo]) => {
    const visit = (wanted, ...messages) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/live`);
        socket.onopen = () => messages.forEach((message) => socket.send(message));
        socket.onmessage = ({ data }) => wanted.test(data) && (socket.close(), resolve(wanted.exec(data)[1]));
      });
    const room = await visit(/room=(\w+)/, `hello protocol=1&hidden=1&secret=${ann}&game=four-in-a-row&you=o&name=Ann`);
    await visit(/name2=(Bo)/, `hello protocol=1&hidden=1&secret=${bo}&room=${room}`, "join at=1-1-0-0&name=Bo");
    return room;
  }, secrets);
  const seat = (player) => `seat room=${code}&secret=${secrets[player]}`;
  const reports = [];
  for (const { endpoint, keys } of subscriptions) reports.push(await inquire(server, seat(0), `subscribe ${new URLSearchParams({ endpoint, ...keys })}`));
  let played = 0;
  const move = () => inquire(server, `${seat(++played % 2)}&unsent=${encodeURIComponent(`move at=1-${played}-0-0&move=${played}`)}`);
  return { code, reports, move };
}

test.describe("the server", () => {
  test("signs and encrypts a notification, with a key that outlasts a restart", async ({ page, push, server }) => {
    const { code, reports, move } = await emptyRoom(page, server, push.subscription("/ann"));
    await server.start("--push-contact", "host@example.org");
    await move();
    await expect.poll(() => push.pushes).toHaveLength(1);
    const [{ headers, text, key, claims }] = push.pushes;
    expect(text).toBe(`room=${code}&kind=moved&name=Bo&game=four-in-a-row`);
    expect(key).toBe(pushKey(reports[0]));
    expect(claims).toMatchObject({ aud: `https://${push.host}`, sub: "mailto:host@example.org" });
    expect(claims.exp - Date.now() / 1000).toBeGreaterThan(0);
    expect(claims.exp - Date.now() / 1000).toBeLessThan(24 * 3600);
    expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: "259200", topic: expect.stringMatching(/^[\w-]{32}$/) });
    expect(JSON.stringify(headers)).not.toContain(code);
  });

  test("drops a subscription that is gone, and tries a busy service again", async ({ page, push, server }) => {
    push.answers = { "/404": [404], "/410": [410], "/429": [429], "/503": [503] };
    const paths = Object.keys(push.answers);
    const { move } = await emptyRoom(page, server, ...paths.map((path) => push.subscription(path)));
    const counts = () => paths.map((path) => push.kinds(path).length);
    await move();
    await expect.poll(counts, { timeout: 60_000 }).toEqual([1, 1, 2, 2]);
    await expect.poll(() => server.rows("SELECT seats FROM noughts_rooms")).not.toMatch(/(\/|%2F)(404|410)/);
    await move();
    await move();
    await expect.poll(counts).toEqual([1, 1, 3, 3]);
  });

  test("logs a refusal, follows no redirect, and plays on while a service hangs", async ({ page, push, server }) => {
    push.answers = { "/403": [403], "/307": [307], "/hangs": ["never"] };
    const { move } = await emptyRoom(page, server, push.subscription("/403"));
    await move();
    await expect.poll(() => server.log).toMatch(/not sent to 127.0.0.1:\d+: it answered 403 .*--push-contact/);

    const other = await emptyRoom(page, server, push.subscription("/307"), push.subscription("/hangs"));
    await other.move();
    await expect.poll(() => push.pushes).toHaveLength(3);
    await other.move();
    expect(await other.move()).toContain("moves=1-2-3");
    await expect.poll(() => push.pushes.map(({ path }) => path).sort()).toEqual(["/307", "/307", "/403", "/hangs", "/hangs"]);
  });

  test("keeps no subscription that it would not send to, and tells the page so", async ({ page, push, server }) => {
    const good = push.subscription("/ann");
    const bad = [{ ...good, endpoint: good.endpoint.replace("https", "http") }, { ...good, keys: { ...good.keys, p256dh: "AAAA" } }];
    const refused = await emptyRoom(page, server, ...bad);
    await server.start("--push", "off");
    const off = await emptyRoom(page, server, good);
    for (const report of [...refused.reports, ...off.reports]) expect(report).toMatch(/^report now=\d+\nstate /);
    expect(server.rows("SELECT seats FROM noughts_rooms")).not.toContain("127.0.0.1");
  });
});

/** Runs in the page. No real push service is ever asked, and headless Chromium refuses every notification. */
function stubPush(subscription) {
  const permission = () => localStorage.permission ?? "default";
  Object.defineProperty(Notification, "permission", { get: permission });
  Notification.requestPermission = async () => (localStorage.permission = navigator.userActivation.isActive ? "granted" : "denied");
  const made = () => ({
    toJSON: () => ({ ...subscription, endpoint: subscription.endpoint + (localStorage.lapses ?? "") }),
    unsubscribe: async () => delete localStorage.subscribedWith,
  });
  PushManager.prototype.getSubscription = async () => (localStorage.subscribedWith ? made() : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribedWith = applicationServerKey;
    return made();
  };
}

/** Runs in the service worker, for the same reason. */
function stubNotifications() {
  self.showing = new Map();
  self.registration.showNotification = async (title, options) => void self.showing.set(options.tag, { title, ...options });
  self.registration.getNotifications = async () => [...self.showing.values()];
  navigator.setAppBadge = async (count) => void (self.badge = count);
}

/** A phone with the real service worker. */
class InstalledPhone extends Phone {
  static async open(browser, server, subscription) {
    const context = await browser.newContext({ ...PHONE, serviceWorkers: "allow" });
    await context.addInitScript(stubPush, subscription);
    const phone = new InstalledPhone(await context.newPage(), server.url, true);
    phone.devTools = await context.newCDPSession(phone.page);
    phone.registration = new Promise((resolve) => {
      phone.devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first.registrationId));
    });
    await phone.devTools.send("ServiceWorker.enable");
    await phone.open();
    await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
    phone.worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
    await phone.worker.evaluate(stubNotifications);
    return phone;
  }

  async deliver(data) {
    await this.devTools.send("ServiceWorker.deliverPushMessage", { origin: new URL(this.url).origin, registrationId: await this.registration, data });
  }

  /** The titles of those that are showing, without the marks that set a name's direction apart. */
  expectNotifications(...titles) {
    const showing = () => [...self.showing.values()].map(({ title }) => title.replace(/[\u2068\u2069]/g, ""));
    return expect.poll(() => this.worker.evaluate(showing)).toEqual(titles);
  }

  tapNotification(tag) {
    return this.worker.evaluate((tag) => {
      const notification = { tag, close: () => self.showing.delete(tag) };
      // A window may be focused only after a real tap.
      self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil: (done) => done.catch(() => {}) }));
    }, tag);
  }
}

test.describe("a phone", () => {
  const SWITCH = "Tell me when it's my move";
  let phone;
  test.beforeEach(async ({ browser, push, server }) => void (phone = await InstalledPhone.open(browser, server, push.subscription("/phone"))));
  test.afterEach(() => phone.page.context().close());

  test("that asks is told of a move, and a tap opens the room", async ({ bo, push, server }) => {
    const seats = () => server.rows("SELECT seats FROM noughts_rooms");
    const code = await phone.invite("#/four-in-a-row?vs=online");
    await bo.join(code, "Mia");
    await phone.move(4);
    await bo.expectPosition("39x");
    await phone.open("#/settings");
    expect(await phone.page.evaluate(() => Notification.permission)).toBe("default");
    await phone.touch(phone.page.getByRole("switch", { name: SWITCH }));
    await expect.poll(seats).toContain("phone");
    await expect(bo.card(1)).toContainText("Away");

    await bo.move(4);
    await expect.poll(() => push.kinds("/phone")).toEqual(["moved"]);
    expect(push.pushes[0].key).toBe(await phone.page.evaluate(() => localStorage.subscribedWith));
    await phone.deliver(push.pushes[0].text);
    await phone.expectNotifications("Mia moved in Four in a row");
    await phone.tapNotification(code);
    await phone.expectPosition("32o 39x");

    await phone.press("Menu", "Nickname");
    await phone.dialog.getByRole("textbox").fill("Gran+");
    await phone.press("Done");
    await expect(phone.card(2)).toContainText("Gran+");
    await phone.setHidden(true);
    await expect.poll(() => phone.page.evaluate(async () => (await caches.match("nicknames"))?.text())).toContain("Gran");
    await phone.deliver(push.pushes[0].text);
    await phone.expectNotifications("Gran+ moved in Four in a row");

    // The browser has replaced its subscription, which the next opening puts right.
    await phone.page.evaluate(() => (localStorage.lapses = "-renewed"));
    await phone.open("#/");
    await phone.reload();
    await expect.poll(seats).toContain("phone-renewed");
    await phone.open("#/settings");
    await phone.touch(phone.page.getByRole("switch", { name: SWITCH }));
    await expect.poll(seats).not.toContain("phone-renewed");
    expect(await phone.page.evaluate(() => localStorage.subscribedWith)).toBeUndefined();
  });

  test("shows every push in its own language, one for each room, and counts them on its icon", async () => {
    await phone.deliver("room=KD7M2Q&kind=moved&name=Mia&game=classic");
    await phone.expectNotifications("Mia moved in Classic");
    await phone.deliver("room=KD7M2Q&kind=won&name=%7Bgame%7D%20%24%26&game=pyramid");
    await phone.expectNotifications("You won Pyramid against {game} $&");
    await phone.deliver("nonsense");
    await phone.expectNotifications("You won Pyramid against {game} $&", "Your move · Noughts");
    await expect.poll(() => phone.worker.evaluate(() => self.badge)).toBe(2);

    await phone.page.evaluate(() => Object.assign(localStorage, { permission: "granted", "noughts.language": "code=de" }));
    await phone.reload();
    await expect.poll(() => phone.page.evaluate(async () => (await caches.match("language"))?.text())).toBe("de");
    await phone.deliver("room=KD7M2Q&kind=joined&name=Mia&game=classic");
    await phone.expectNotifications("Mia ist jetzt dabei", "Your move · Noughts");
  });
});

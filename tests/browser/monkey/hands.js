// The monkey's eyes and hands. It sends bare events, since Playwright's own wait for a frame or two each.

import { progress } from "../progress.js";
import { jumpingTime, keepOnePlayer, noteEndings, readScreen } from "./page.js";

/** The milliseconds that pass on the page's clock between one action and the next. */
const PACE = 250;

/** Seeded chance. */
export function dice(seed) {
  let state = seed;
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * limit);
  return { below, any: (items) => items[below(items.length)] };
}

export class Hands {
  /** Takes over a phone that has yet to open the site. */
  static async on(phone) {
    const context = phone.page.context();
    for (const script of [noteEndings, keepOnePlayer, jumpingTime]) await context.addInitScript(script);
    phone.page.on("filechooser", () => {});
    return Object.assign(new Hands(), { phone, page: phone.page, devtools: await context.newCDPSession(phone.page) });
  }

  /** The screen and the saves. Only `isNextAction` moves the clock, so that waiting for something does not. */
  async look(isNextAction = false) {
    const [screen, saves] = await Promise.all([this.page.evaluate(readScreen, isNextAction ? PACE : 0), progress(this.phone)]);
    return { ...JSON.parse(screen), ...saves };
  }

  #send(method, events) {
    return Promise.all(events.map((event) => this.devtools.send(`Input.${method}`, event)));
  }

  click(place) {
    return this.#send("dispatchMouseEvent", ["mousePressed", "mouseReleased"].map((type) => ({ type, ...place, button: "left", clickCount: 1 })));
  }

  /** Puts a finger on each place at once, and lifts them. */
  async touch(...places) {
    const touchPoints = places.map((place, id) => ({ ...place, id }));
    await this.#send("dispatchTouchEvent", [{ type: "touchStart", touchPoints }, { type: "touchEnd", touchPoints: [] }]);
  }

  typeDigits(digits) {
    return this.#send("dispatchKeyEvent", digits.flatMap((key) => [{ type: "keyDown", key, text: key }, { type: "keyUp", key }]));
  }

  /** Goes to an address as a link would, with no wait for the screen. */
  go(address) {
    return this.page.evaluate((address) => void (location.hash = address), address);
  }

  /** Going back from the first entry would leave the site. A traversal that a tap has begun may cancel this one. */
  travel(isBack) {
    return this.page.evaluate(async (isBack) => {
      if (isBack ? navigation.canGoBack : navigation.canGoForward) await (isBack ? navigation.back() : navigation.forward()).finished.catch(() => {});
    }, isBack);
  }

  scroll(pixels) {
    return this.page.evaluate((pixels) => (document.querySelector("dialog[open]") ?? window).scrollBy(0, pixels), pixels);
  }

  jump(millis) {
    return this.page.evaluate((millis) => window.jump(millis), millis);
  }

  shiftDate(days) {
    return this.page.evaluate((days) => void (window.dateShift += days * 86_400_000), days);
  }
}

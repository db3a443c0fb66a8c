// The game as a player meets it.

import { expect } from "@playwright/test";

/** A second press at the same spot within this many milliseconds is ignored, as the tail of a double tap. */
const DOUBLE_TAP = 400;
/** A dialog that opens by itself ignores presses for this long. */
const SETTLING = 700;
/** The result opens this long after a game's last move. */
const RESULT_BEAT = 750;

export class Player {
  constructor(page, url, byTouch = false) {
    Object.assign(this, { page, url, byTouch });
    this.board = page.locator("[data-game]");
    this.marks = page.locator("[data-mark]");
    this.dialog = page.locator("dialog[open]");
    this.status = page.locator(".status");
    this.timer = page.getByRole("timer");
  }

  async open(address = "") {
    await this.page.goto(this.url + address);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await expect(this.page.locator("html")).toHaveAttribute("data-phase", "running");
  }

  /** The same site in another tab of the same browser. */
  async newTab(address) {
    const other = new Player(await this.page.context().newPage(), this.url, this.byTouch);
    Object.assign(other, { hasClock: this.hasClock, isFrozen: this.isFrozen });
    await other.open(address);
    return other;
  }

  /** Time runs on as usual, but from here a pause is a jump of the page's clock and not a wait. */
  async takeOverTime() {
    await this.page.clock.install();
    this.hasClock = true;
  }

  /** Stops time. From here it moves only by `page.clock.runFor`. */
  async freezeTime(time = new Date("2027-01-04T12:00:00")) {
    await this.page.clock.install({ time: new Date(time - 60_000) });
    await this.page.clock.pauseAt(time);
    Object.assign(this, { hasClock: true, isFrozen: true });
  }

  async setHidden(hidden) {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** Lets time pass, whichever clock is in charge. */
  pause(millis) {
    return this.hasClock ? this.page.clock.runFor(millis) : this.page.waitForTimeout(millis);
  }

  /** Waits until a dialog that opened by itself takes presses. */
  async dialogReady() {
    await this.dialog.waitFor();
    const settling = this.page.locator("[data-settling]");
    if (this.hasClock && (await settling.count())) await this.pause(SETTLING);
    await settling.waitFor({ state: "detached" });
  }

  /** One deliberate press: never so soon after another at the same spot that it would be a double tap. */
  async touch(locator) {
    const { x, y, isSettling } = await locator.evaluate((control) => {
      control.scrollIntoView({ block: "nearest" });
      // Where a dialog is sliding in, this is where it will come to rest.
      control.closest("dialog")?.getAnimations().forEach((animation) => animation.finish());
      const box = control.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2, isSettling: Boolean(control.closest("[data-settling]")) };
    });
    if (isSettling) await this.dialogReady();
    else if (this.last && Math.max(Math.abs(x - this.last.x), Math.abs(y - this.last.y)) <= 26) await this.pause(DOUBLE_TAP + 10);
    // Playwright scrolls again when it retries, which could bring the control back under the last press.
    await (this.byTouch ? locator.tap({ scroll: "none" }) : locator.click({ scroll: "none" }));
    this.last = { x, y };
  }

  /** Two taps at a control's middle, 150 ms apart by their own time stamps however busy the machine is. */
  async doubleTap(locator) {
    await locator.scrollIntoViewIfNeeded();
    await this.page.waitForTimeout(450);
    const box = await locator.boundingBox();
    await this.tapsAt({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, [0, 150]);
  }

  /** Taps at a place, at each of these milliseconds from now. */
  async tapsAt(place, times) {
    const [devtools, start] = [await this.page.context().newCDPSession(this.page), Date.now()];
    for (const time of times) {
      await this.page.waitForTimeout(Math.max(0, start + time - Date.now()));
      const timestamp = (start + time) / 1000;
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [place], timestamp });
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    }
    await devtools.detach();
    this.last = place;
  }

  /** Puts fingers down at the first set of points, moves them through the rest, and lifts them. */
  async gesture(first, ...rest) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const send = (type, points) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await send("touchStart", first);
    for (const points of rest) await send("touchMove", points);
    await send("touchEnd", []);
    await devtools.detach();
  }

  /** Holds a key down until it has repeated this often. */
  async hold(key, repeats, millisBetween = 0) {
    for (let count = 0; count <= repeats; count++) {
      await this.page.keyboard.down(key);
      await this.page.waitForTimeout(millisBetween);
    }
    await this.page.keyboard.up(key);
  }

  async play(...moves) {
    for (const move of moves) await this.touch(this.page.locator(`[data-move="${move}"]`));
    if (this.hasClock && !this.isFrozen && (await this.page.locator("[data-state$=won], [data-state=draw]").count())) await this.pause(RESULT_BEAT);
  }

  /** Walks the focus to a move with the arrow keys alone. */
  async arrowTo(move) {
    const { page } = this;
    const place = (locator) => locator.evaluate((slot) => [slot.offsetTop, slot.offsetLeft]);
    const [top, left] = await place(page.locator(`[data-move="${move}"]`));
    if (!(await page.locator("[data-move]:focus").count())) await page.keyboard.press("ArrowDown");
    for (let step = 0; step < 17; step++) {
      const [y, x] = await place(page.locator("[data-move]:focus"));
      if (y === top && x === left) return;
      await page.keyboard.press(y < top ? "ArrowDown" : x < left ? "ArrowRight" : x > left ? "ArrowLeft" : "ArrowUp");
    }
    throw new Error(`the arrows never reach ${move}`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.touch(this.button(name));
  }

  pick(name) {
    return this.touch(this.page.getByRole("radio", { name, exact: true }));
  }

  /** Unfolds the choices' options, and picks from them. */
  async pickOptions(...names) {
    await this.touch(this.page.locator("summary"));
    for (const name of names) await this.pick(name);
  }

  async addPlayer(name) {
    await this.open("#/settings");
    await this.press("Add a player");
    await this.page.getByLabel("Name (optional)").fill(name);
    await this.press("Done");
  }

  card(number) {
    return this.page.locator(`[data-player="${number}"]`);
  }

  toggle(name) {
    return this.touch(this.page.getByRole("switch", { name }));
  }

  follow(name) {
    return this.touch(this.page.getByRole("link", { name }).first());
  }

  cell(number) {
    return this.page.locator(`[data-cell="${number}"]`);
  }

  expectState(state) {
    return expect(this.board).toHaveAttribute("data-state", state);
  }

  /** The moves in the address bar. */
  moves() {
    return this.page.evaluate(() => /moves=([^&]*)/.exec(location.hash)?.[1] ?? "");
  }

  expectMoves(moves) {
    return expect.poll(() => this.moves()).toBe(moves);
  }

  /** Compares the address bar, less the ids of the round and its series. */
  expectAddress(address) {
    return expect.poll(() => new URL(this.page.url()).hash.replace(/&(round|series)=[^&]*/g, "")).toBe(address);
  }

  /** The tones and vibrations that `spy` has counted, once those that wait for the next frame have been made. */
  heard() {
    return this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(window.heard)))));
  }

  /** The moves that can be made now. */
  openMoves() {
    return this.page.locator("[data-move]:has(.preview)").evaluateAll((slots) => slots.map((slot) => slot.dataset.move));
  }

  /** Asks for a hint and its move, and gives the move that it stars. */
  async hint() {
    await this.press("Hint", "Tell me");
    return this.hintedMove();
  }

  hintedMove() {
    return this.page.locator("[data-move]:has(.suggested)").getAttribute("data-move");
  }
}

/** An init script that counts tones and vibrations in `window.heard`, and workers alive in `window.workers`. */
export function spy() {
  Object.assign(window, { heard: { tones: 0, vibrations: 0 }, workers: 0 });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.heard.tones += 1;
    start.call(this, when);
  };
  navigator.vibrate = () => ++window.heard.vibrations > 0;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.workers += 1;
    }
    terminate() {
      super.terminate();
      window.workers -= 1;
    }
  };
}

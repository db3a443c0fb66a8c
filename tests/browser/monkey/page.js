// What the monkey runs inside the page.

/** Lets a moment pass, and tells what is on screen: where one could tap, and the game as the board and the address each tell it. */
export function readScreen(moment) {
  window.jump(moment);
  const scope = document.querySelector("dialog[open]") ?? document;
  const centres = (selector) => [...scope.querySelectorAll(selector)].filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.getBoundingClientRect()).map((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }))
    .filter(({ x, y }) => x > 0 && x < innerWidth && y > 0 && y < innerHeight);
  const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(location.hash) ?? [];
  const fields = new URLSearchParams(query);
  // An old address of a round that was restarted opens as practice, and keeps its id until the next move.
  const isPractice = /practice/.test(document.querySelector("h1")?.textContent);
  const [id, moves] = [isPractice ? null : fields.get("round"), fields.get("moves") ?? ""];
  const [board, marks] = [document.querySelector("[data-state]"), document.querySelectorAll("[data-mark]").length];
  const isPlaying = Boolean(game && document.querySelector("[data-move]"));
  // Playwright is slow to carry anything but text.
  return JSON.stringify({
    phase: document.documentElement.dataset.phase,
    address: location.hash,
    moves: centres("[data-move]"),
    openMoves: centres(".inviting [data-move]:has(.preview)"),
    controls: centres("a, summary, button:not([data-move]), input[type=radio]"),
    mainButtons: centres(".primary"),
    hasBoard: Boolean(board),
    playing: isPlaying && { game, id, moves, marks, isOver: /won|draw/.test(board.dataset.state) },
    ended: Object.keys(localStorage).filter((name) => name.startsWith("ended ")).map((name) => name.slice(6)).sort(),
    thinking: isPlaying && scope === document && /thinking|Looking/.test(document.querySelector(".status")?.textContent ?? ""),
  });
}

/**
 * An init script that adds `jump`, which lets time pass at once, and `dateShift`, which sets the date wrong.
 * Playwright's own clock replays its whole past on each reload.
 */
export function jumpingTime() {
  const [now, { getTime }, { setTimeout, clearTimeout }] = [performance.now.bind(performance), Date.prototype, window];
  const [stamp, timers] = [Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get, new Map()];
  let jumped = 0;
  window.dateShift = 0;
  performance.now = () => now() + jumped;
  Date.prototype.getTime = function () {
    return getTime.call(this) + window.dateShift;
  };
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + jumped; } });
  window.clearTimeout = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };
  window.setTimeout = (then, delay = 0) => {
    const run = () => timers.delete(id) && then();
    const id = setTimeout(run, delay);
    timers.set(id, { run, due: performance.now() + delay });
    return id;
  };
  window.jump = (millis) => {
    jumped += millis;
    for (const { run, due } of timers.values()) if (due <= performance.now()) setTimeout(run);
  };
}

/**
 * An init script that notes each round in which a move ends the game, as the board shows it, by the id in its address.
 * Practice has none. The note is made at once and in storage, where no reload can lose it and every tab can see it.
 */
export function noteEndings() {
  const note = (changes) => {
    const id = /^#\/[\w-]+\?.*round=(\w+)/.exec(location.hash)?.[1];
    const hasEnded = changes.some(({ target, oldValue }) => /to-move/.test(oldValue) && !/to-move/.test(target.dataset.state));
    // A hint's line may be played out to its end, and is then taken back.
    const isOnlyShown = /how it could go/.test(document.querySelector(".status")?.textContent);
    if (id && hasEnded && !isOnlyShown) localStorage.setItem(`ended ${id}`, "");
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true });
}

/** An init script that keeps the monkey from changing whose progress is counted, where it is kept, or the language. Those buttons have tests of their own. */
export function keepOnePlayer() {
  const isBarred = (button) => button?.closest(".languages") || /Add a player|Forget this device|Erase the copy/.test(button?.textContent);
  addEventListener("click", (event) => isBarred(event.target.closest("button")) && event.stopPropagation(), true);
}

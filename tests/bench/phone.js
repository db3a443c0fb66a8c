// What the benchmarks of the page share: a slow phone's network, and the timing of taps.

import { setTimeout as sleep } from "node:timers/promises";

const TAPS = 60;

/** 150 ms of latency, and 1.6 Mbit/s. */
export async function slowNetwork(devtools) {
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 });
}

/**
 * From the finger lifting to the end of the frame that shows the whole move. The visit's very first tap is among those
 * timed. So are the taps that end a game and start its celebration, since a finished game is restarted.
 */
export async function tapLatency(address, taps, player, page) {
  await player.open(address);
  await page.evaluate(() => {
    window.latencies = [];
    addEventListener("pointerup", ({ timeStamp, target }) => {
      const board = target.closest("[data-state]");
      if (!board) return;
      const before = board.dataset.state;
      const look = () => (board.dataset.state === before ? requestAnimationFrame(look) : setTimeout(() => window.latencies.push(performance.now() - timeStamp)));
      requestAnimationFrame(look);
    });
  });
  // Bare touches, since a locator's tap runs its own checks in the page, on the slowed processor.
  const boxes = await page.locator("[data-move]").evaluateAll((slots) => Object.fromEntries(slots.map((slot) => [slot.dataset.move, slot.getBoundingClientRect().toJSON()])));
  for (let count = 0; count < TAPS; ) {
    for (const move of taps) {
      const { x, y, width } = boxes[move];
      await sleep(500);
      await page.touchscreen.tap(x + width / 2, y + width / 2);
    }
    count += taps.length;
    await sleep(500);
    if (!/to-move/.test(await player.board.getAttribute("data-state"))) await player.press("Restart Game");
  }
  return page.evaluate(() => window.latencies);
}

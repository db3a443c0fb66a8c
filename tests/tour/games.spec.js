// A whole game of each kind against each level, from the menu to the result.

import { expect, GAMES, test } from "../browser/support.js";
import { photograph } from "./photograph.js";

const LEVELS = ["Random", "Easy", "Medium", "Hard", "Perfect"];

/** In the page: all that must stay the same from move to move. */
function layout() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const boxes = [".board", ".near", ".far", ".status", ".controls"].map((part) => document.querySelector(part).getBoundingClientRect().toJSON());
  return { scrollWidth, scrollHeight, boxes };
}

/** Tabs to the board if a button has the focus, walks to a move and presses Enter. */
async function playByKeyboard(player, move) {
  const { page } = player;
  for (let tabs = 0; tabs < 12 && !(await page.locator("[data-move]:focus").count()); tabs++) await page.keyboard.press("Tab");
  await player.arrowTo(move);
  await page.keyboard.press("Enter");
}

for (const [number, game] of GAMES.entries()) {
  for (const [rank, level] of LEVELS.entries()) {
    test(`${game.name} against ${level}`, async ({ player, page, viewport, colorScheme, hasTouch }) => {
      const isDark = colorScheme === "dark";
      const [you, them] = (number + rank + isDark) % 2 ? ["o", "x"] : ["x", "o"];
      await player.open();
      await player.follow(game.name);
      await player.pick(level === "Perfect" && game.isUnsolved ? "Expert" : level);
      if (you === "o") await player.pickOptions("O, second");
      await player.press("Start");
      await player.board.waitFor();
      const first = await page.evaluate(layout);
      expect(first).toMatchObject({ scrollWidth: viewport.width, scrollHeight: viewport.height });

      let state;
      for (let turn = 0; ; turn++) {
        await expect(player.board).not.toHaveAttribute("data-state", `${them}-to-move`, { timeout: 30_000 });
        state = await player.board.getAttribute("data-state");
        if (state !== `${you}-to-move`) break;
        const open = await player.openMoves();
        // In the dark the coach is followed, so that there are wins and draws to see. Advanced could then go on for ever.
        const move = isDark && turn > 0 && turn < 25 ? await player.hint() : open[(turn * turn + 3 * turn + rank) % open.length];
        expect(await page.evaluate(layout), await player.status.textContent()).toEqual(first);
        const before = await player.moves();
        await (hasTouch || turn % 2 ? player.play(move) : playByKeyboard(player, move));
        await expect.poll(() => player.moves()).toContain([before, move].filter(Boolean).join("-"));
      }

      await expect(player.dialog).toContainText({ [`${you}-won`]: "You win", [`${them}-won`]: "The computer wins", draw: "draw" }[state]);
      await photograph(page, `game ${game.id} ${level}`);
      const [board, sheet] = [await player.board.boundingBox(), await player.dialog.boundingBox()];
      expect(board.y + board.height <= sheet.y || board.x + board.width <= sheet.x, "the board is in view").toBe(true);
      await player.press("Restart Game");
      await expect(player.board).toHaveAttribute("data-state", /to-move/);
    });
  }
}

// Several players on one device.

import { openOwnRound } from "./progress.js";
import { expect, test } from "./support.js";

test("each player has their own stars and games, and two at one board each get their own result", async ({ player, page }) => {
  const [classic, playing] = [page.getByRole("link", { name: "Classic" }), page.getByRole("group", { name: "Who is playing" })];
  const switchTo = async (index) => {
    await player.open("#/");
    await player.touch(playing.getByRole("button").nth(index));
    await expect(playing.getByRole("button").nth(index)).toHaveAttribute("aria-pressed", "true");
  };
  await openOwnRound(player, "#/classic?vs=easy&moves=1-4-2-5");
  await player.play(3);
  await player.open("#/");
  await expect(classic).toHaveAccessibleName(/1 of 4 stars/);
  await expect(playing).toHaveCount(0);

  await player.addPlayer("Bo");
  await switchTo(1);
  await player.reload();
  await expect(playing.getByRole("button", { pressed: true })).toHaveText("Bo");
  await expect(classic).not.toHaveAccessibleName(/1 of 4 stars/);
  await player.open("#/games");
  await expect(page.getByRole("main")).toContainText("No games yet");

  await switchTo(0);
  await expect(classic).toHaveAccessibleName(/1 of 4 stars/);
  await player.open("#/misere");
  await player.pick("Friend here");
  await player.pick("Bo");
  await player.press("Start");
  await player.play(1, 4, 2, 9, 3);
  await expect(player.dialog).toContainText("Bo wins");
  for (const [index, row] of ["Friend00010", "Friend10001"].entries()) {
    await switchTo(index);
    await player.open("#/statistics");
    await expect(page.getByRole("row").last()).toHaveText(row);
  }
});

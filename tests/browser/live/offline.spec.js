// A friend's phone with no network.

import { stored } from "../progress.js";
import { expect, playOut, test } from "./support.js";

test("offline, a reload shows the last board, and the menu says when it last heard", async ({ ann, bo, meet, server }) => {
  const code = await meet();
  await playOut([ann, bo], 5, 1);
  await ann.expectPosition("1o 5x");
  await stored(ann);
  await ann.goOffline(server);
  await ann.reload();
  await ann.expectPosition("1o 5x");
  await expect(ann.status).toContainText("Reconnecting");
  await ann.press("Back");
  await expect(ann.room(code, "you")).toBeVisible();
  await expect(ann.page.getByText("Last heard")).toBeVisible();
  await ann.goOnline();
  await expect(ann.page.getByText("Last heard")).toHaveCount(0);
});

test("a winning move with no network is not on the score, survives a reload, and is sent", async ({ ann, bo, meet, server }) => {
  await meet();
  await playOut([ann, bo], 1, 4, 2, 5);
  await expect(ann.board).toHaveClass(/inviting/);
  await ann.goOffline(server);
  await ann.move(3);
  await expect(ann.board).toHaveClass(/pending/);
  await expect(ann.card(1)).toHaveAttribute("data-wins", "0");
  await stored(ann);
  await ann.reload();
  await ann.expectPosition("1x 2x 3x 4o 5o");
  await ann.goOnline();
  for (const phone of [ann, bo]) await expect(phone.card(1)).toHaveAttribute("data-wins", "1");
});

test("a resignation with no network survives Exit, and the menu sends it", async ({ ann, bo, meet, server }) => {
  const code = await meet();
  await playOut([ann, bo], 5, 1);
  await ann.expectPosition("1o 5x");
  await ann.goOffline(server);
  await ann.press("Resign", "Resign this round", "Back");
  await expect(ann.room(code)).toContainText("Not sent yet");
  await ann.page.getByText("Last heard").waitFor();
  await ann.goOnline();
  await expect(bo.dialog).toContainText("Your friend resigned");
  await expect(ann.room(code, "nobody")).toContainText("Bo · 0–1");
});

test("an unsent move that has been overtaken is withdrawn in plain sight", async ({ ann, bo, meet, server }) => {
  await meet();
  await playOut([ann, bo], 5, 1);
  await expect(ann.board).toHaveClass(/inviting/);
  await ann.goOffline(server);
  await ann.move(9);
  await ann.press("Exit");
  await ann.page.getByText("Last heard").waitFor();
  await bo.press("Resign", "Resign this round");
  await bo.expectState("x-won");
  await ann.goOnline();
  await expect(ann.page.locator("#notice")).toContainText("came too late, and was taken back");
});

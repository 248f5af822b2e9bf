import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { replay, test, WALL } from "./player";

test("a replay is stepped, scrubbed and watched, and outlasts a reload @both", async ({ page, player }) => {
  await player.open();
  await player.choose(replay(), "<b>GAME.AVF");
  await expect(player.headline).toHaveText("Won 6x3x3 in 2.5 s");
  await expect(page.locator(".names")).toContainText("<b>GAME.AVFZoë");
  await player.sees(/^6x3x3[^H]+$/);
  const won = player.link;
  await player.press("A click back");
  await expect(page.locator(".stepper")).toContainText("Click 4 of 4");
  await page.getByLabel("Timeline").fill("0");
  await player.sees("6x3x3/HHHHHH/HHHHHH/HHHHHH");
  await player.press("A click on");
  await expect(page.locator(".verdict")).toContainText("Next: flag");
  await player.press("Watch");
  await player.sees(won);
  await page.reload();
  await expect(player.headline).toHaveText("Won 6x3x3 in 2.5 s");
});

test("a cut replay is named, and loses nothing", async ({ page, player }) => {
  await player.open(WALL);
  await player.choose(replay().subarray(0, 9), "cut.avf");
  await expect(page.getByRole("alert")).toContainText("it ends at byte 9");
  await player.sees(WALL);
});

test("our own game is played by the fewest clicks, reviewed and saved", async ({ page, player }) => {
  await player.open("play");
  await player.press("New game");
  await page.getByLabel("No guessing").check();
  await player.press("Start");
  await player.sees(/^9x9x10[/H]+$/);
  await player.tap(4, 4);
  await player.sees(/0.*H|H.*0/);
  await player.press("Hint");
  await player.press("Clicks");
  const cells = async (what: RegExp) =>
    (await player.cellsThatAre(what)).map((name) => name.match(/\d+/g)?.map(Number) ?? []);
  while (player.link.includes("H")) {
    await expect(page.locator(".verdict")).toContainText("For the fewest clicks");
    for (const [x = 0, y = 0] of await cells(/closed, a mine/)) await player.flag(x, y);
    const [x = 0, y = 0] = (await cells(/look here/))[0] ?? (await cells(/, safe/))[0] ?? [];
    const closed = () => player.link.replace(/[^HF]/g, "").length;
    const before = closed();
    await player.tap(x, y);
    await expect.poll(closed).toBeLessThan(before);
  }
  await expect(page.getByText(/^0 guesses\. Seed \d+, first click \(4, 4\)/)).toBeVisible();
  await player.press("Review this game");
  await expect(page.locator(".verdict")).toContainText("0 forced guesses, 0 needless guesses, 0 wasted");
  const [saved] = await Promise.all([page.waitForEvent("download"), player.press("Save the replay")]);
  expect(readFileSync(await saved.path(), "latin1")).toContain("MineFinder");
  await page.goBack();
  await expect(player.headline).toHaveText("Cleared!");
});

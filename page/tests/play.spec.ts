import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { type Player, test } from "./player";

const RELEASED_SAVE = readFileSync(
  new URL("../../crates/terminal/samples/1/unfinished/1.json", import.meta.url),
  "utf8",
);
const { mines: MINES, rows: ROWS } = JSON.parse(RELEASED_SAVE) as { mines: [number, number][]; rows: string[] };

/** Opens a game that the first release's terminal saved, whose mines the test therefore knows. */
async function resume(page: Page, player: Player) {
  await player.open();
  await page.evaluate((save) => localStorage.setItem("minefinder/game.json", save), RELEASED_SAVE);
  await player.press("Play");
  await player.sees(`9x9x10/${ROWS.join("/")}`);
}

test("flags, chords and a win that sets a record @both", async ({ page, player }) => {
  await resume(page, player);
  await player.flag(2, 1);
  await player.tap(1, 1);
  await expect(player.cell(2, 0)).toHaveAttribute("aria-label", "(2, 0) 1");
  await player.sees(/^9x9x10\/011/);
  const before = player.link;
  await page.reload();
  await expect(player.cell(2, 1)).toHaveAttribute("aria-label", /flag/);
  expect(player.link).toBe(before);

  for (const [y, row] of ROWS.entries()) {
    for (const { index: x } of row.matchAll(/[H?]/g)) {
      const isMine = MINES.some((mine) => mine[0] === x && mine[1] === y);
      if (!isMine) await player.tap(x, y);
    }
  }
  await expect(page.locator(".verdict")).toContainText("A new best time!");
  await player.press("Review this game");
  await expect(page.getByRole("alert")).toContainText("saved without its moves");
  await page.reload();
  await player.press("Records");
  await expect(page.getByRole("dialog")).toContainText("Played 1, won 1");
  await expect(page.getByRole("dialog").getByRole("row")).toHaveCount(3);
});

test("a loss is judged and undone, and a hint names a cell that is safe", async ({ page, player }) => {
  await resume(page, player);
  await player.tap(2, 1);
  await expect(player.headline).toHaveText("There was a safe cell");
  await player.press("Undo");
  await player.sees(`9x9x10/${ROWS.join("/")}`);
  await expect(page.getByText("Assisted: no record")).toBeVisible();
  await player.press("Hint");
  await expect(page.locator(".verdict")).toContainText("safe");
  const safe = await player.cellsThatAre(/, safe/);
  expect(safe.length).toBeGreaterThan(0);
  for (const [x, y] of MINES) expect(safe).not.toContain(`(${x}, ${y})`);
});

test("hints and the keyboard alone win a custom no-guess board", async ({ page, player }) => {
  await player.open("play");
  await player.press("New game");
  await page.getByLabel("No guessing").check();
  await player.fill("Columns", "6");
  await player.fill("Rows", "5");
  await player.fill("Mines", "29000");
  await player.press("Start");
  await expect(page.getByRole("alert")).toContainText("That is not possible");
  await player.fill("Mines", "6");
  await player.press("Start");
  await player.sees(/^6x5x6/);
  await page.getByRole("grid").focus();
  for (let next = [2, 2]; ;) {
    const [x = 0, y = 0] = next;
    const before = player.link;
    const keys = [
      "Home",
      "PageUp",
      ...Array<string>(x).fill("ArrowRight"),
      ...Array<string>(y).fill("ArrowDown"),
      "Space",
    ];
    for (const key of keys) await page.keyboard.press(key);
    await expect.poll(() => player.link).not.toBe(before);
    if (!player.link.includes("H")) break;
    await page.keyboard.press("i");
    await expect(page.locator(".stepper")).toBeVisible();
    next = (await player.cellsThatAre(/, safe/))[0]?.match(/\d+/g)?.map(Number) ?? [];
  }
  await expect(player.headline).toHaveText("Cleared!");
});

test("a pause hides the board", async ({ page, player }) => {
  await resume(page, player);
  await player.press("Pause");
  await expect.poll(() => player.cellsThatAre(/closed/)).toHaveLength(81);
  await player.press("Go on");
  await expect(player.cell(1, 0)).toHaveAttribute("aria-label", "(1, 0) 1");
});

test("an expert board is pinched and panned, and no stray touch opens a cell @phone", async ({ page, player }) => {
  await player.open("play");
  await player.press("New game");
  await page.getByRole("button", { name: "expert" }).tap();
  await player.press("Start");
  await player.sees(/^30x16x99/);
  const whole = await player.place(15, 8);
  const apart = (gap: number) => [-gap, gap].map((dx) => ({ x: whole.x + dx, y: whole.y }));
  await player.touch([apart(30), apart(60), apart(90)]);
  await expect.poll(async () => (await player.place(15, 8)).size / whole.size).toBeCloseTo(3, 0);
  const zoomed = await player.place(15, 8);
  await player.drag(zoomed, { x: zoomed.x - 100, y: zoomed.y });
  await expect.poll(async () => (await player.place(15, 8)).x).toBeCloseTo(zoomed.x - 100, -1);

  await player.press("Show the whole board");
  await player.tap(3, 3);
  await expect.poll(async () => (await player.place(3, 3)).size).toBeGreaterThan(30);
  expect(player.link).toMatch(/^30x16x99[/H]+$/);
  await player.tap(3, 3);
  await expect(player.cell(3, 3)).toHaveAttribute("aria-label", /\) (\d|blank)$/);
});

import { crc32 } from "node:zlib";
import { expect } from "@playwright/test";
import { PAGE } from "./browser";
import { example, test, WALL } from "./player";

function claiming(side: number): Buffer {
  const picture = example("lost");
  picture.writeUInt32BE(side, 16);
  picture.writeUInt32BE(side, 20);
  picture.writeUInt32BE(crc32(picture.subarray(12, 29)), 29);
  return picture;
}

test("a bad file gets a sentence and a way forward, and loses nothing @both", async ({ page, player }) => {
  const blank = await page.screenshot();
  const name = "<img src=x onerror=alert(1)>.png";
  await player.open(WALL);
  for (const [bytes, sentence] of [
    [Buffer.from([0, 1, 2, 255, 254, 0, 0, 9]), /neither a position nor a PNG|is no picture/],
    [Buffer.alloc(0), "empty"],
    [example("lost").subarray(0, 300), "damaged"],
    [claiming(9000), "9000x9000 is over the limit of 64 million pixels"],
    [blank, "No Minesweeper board was found"],
  ] as const) {
    await player.choose(bytes, name);
    await expect(page.getByRole("alert")).toContainText(sentence);
    await expect(page.getByRole("alert")).toContainText(name);
    await expect(player.button("Choose a picture")).toBeVisible();
    await expect(player.headline).toHaveText("3 cells are safe");
    expect(player.link).toBe(WALL);
  }
  await player.press("Mark its corners");
  await player.press("Read it");
  await expect(page.getByRole("alert")).toContainText("between those corners");
  await player.press("Cancel");
  await expect(player.headline).toHaveText("3 cells are safe");
});

test("a damaged link is named, and stays text", async ({ page, player }) => {
  await player.open("6x2x3/HHHHHH/<b>11");
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(player.button("Choose a screenshot")).toBeVisible();
  await player.open(WALL);
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(player.headline).toHaveText("3 cells are safe");
  await player.open("6x2x3/HHHHHH/121");
  await expect(page.getByRole("alert")).toContainText("row 2 has 3 of its 6 cells");
  await player.sees(WALL);
});

test("text that is no position stays in its box", async ({ page, player }) => {
  await player.open();
  await page.getByRole("button", { name: "Text or a link" }).click();
  await page.getByRole("textbox").fill("what now, then");
  await player.press("Find the safe cells");
  await expect(page.getByRole("alert")).toContainText("holds no position");
  await expect(page.getByRole("textbox")).toHaveValue("what now, then");
  await page.getByRole("textbox").fill(`https://example.org/minefinder.html#${WALL}`);
  await player.press("Find the safe cells");
  await player.sees(WALL);
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("an impossible position marks the clash, and can be mended", async ({ page, player }) => {
  await player.open("3x2/HHH/131");
  await expect(player.headline).toHaveText("This position is impossible");
  expect(await player.cellsThatAre(/cannot be right/)).toContain("(1, 1)");
  await player.fill("Columns", "300");
  await expect(page.getByRole("alert")).toContainText("256");
  await player.tap(1, 1);
  await player.press("2");
  await expect(player.headline).toHaveText("1 cell is safe");
});

test("the policy stops any request", async ({ page }) => {
  await page.goto(PAGE);
  const breached = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").then(
          () => resolve("nothing"),
          () => undefined,
        );
      }),
  );
  expect(breached).toBe("connect-src");
});

test("it works where the browser stores nothing", async ({ page, player }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new Error("refused");
        },
      });
    }
  });
  await player.open("play");
  await player.tap(4, 4);
  await expect(page.getByRole("alert")).toContainText("will not store");
  await player.choose(example("lost"));
  await expect(player.button("Corners")).toBeVisible();
  await page.reload();
  await expect(player.headline).toHaveText("There was a safe cell");
});

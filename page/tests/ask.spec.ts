import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { example, test, truth, WALL } from "./player";

test("a link shows its position, and each view gives away no more than it should @both", async ({ page, player }) => {
  await player.open(WALL);
  await expect(player.headline).toHaveText("3 cells are safe");
  expect(await player.cellsThatAre(/safe/)).toEqual(["(1, 0)", "(3, 0)", "(4, 0)"]);
  expect(await player.cellsThatAre(/a mine/)).toEqual(["(0, 0)", "(2, 0)", "(5, 0)"]);

  await player.press("Why");
  await expect(page.locator(".stepper")).toContainText("Step 1 of");
  await expect(player.headline).toContainText("pattern");
  const first = await player.cellsThatAre(/look here/);
  await player.press("Next");
  await expect(page.locator(".stepper")).toContainText("Step 2 of");
  expect(await player.cellsThatAre(/look here/)).not.toEqual(first);

  await player.press("Nudge");
  await page.reload();
  await expect(player.headline).toHaveText("Look here");
  expect(await player.cellsThatAre(/look here/)).toEqual(first);
  expect(await player.cellsThatAre(/safe|mine|risk/)).toEqual([]);
  expect(player.link).toBe(WALL);
});

test("with nothing certain it gives the best guess, and all the odds on request", async ({ player }) => {
  await player.open("7x1x2/H1HHHHH");
  await expect(player.headline).toContainText("Best guess");
  expect(await player.cellsThatAre(/best guess/)).toHaveLength(1);
  await player.press("Odds");
  await expect.poll(() => player.cellsThatAre(/50% risk/)).toEqual(["(0, 0)", "(2, 0)"]);
  expect(await player.cellsThatAre(/25% risk/)).toHaveLength(4);
});

test("a picture is read and corrected, and Back and reload keep it @both", async ({ page, player }) => {
  await player.open();
  await player.choose(example("guess"));
  await player.sees(truth("guess"));
  await player.fill("Mines in all", "41");
  await player.sees(/^16x16x41\//);
  await player.tap(8, 8);
  await player.press("8");
  await expect(player.headline).toHaveText("This position is impossible");
  const corrected = player.link;
  expect(corrected.split("/")[9]?.[8]).toBe("8");

  await page.reload();
  await expect(player.button("Corners")).toBeVisible();
  expect(player.link).toBe(corrected);
  await page.goBack();
  await page.goBack();
  await expect(player.headline).toContainText("Best guess");
  expect(player.link).toBe(truth("guess"));
  await page.goBack();
  await expect(player.button("Choose a screenshot")).toBeVisible();
});

test("the examples work, and a lost game gets its verdict", async ({ player }) => {
  for (const [name, file, headline] of [
    ["Stuck on expert", "stuck", /cells are safe/],
    ["A lost game", "lost", "There was a safe cell"],
  ] as const) {
    await player.open();
    await player.press(name);
    await expect(player.headline).toHaveText(headline);
    expect(player.link).toBe(truth(file));
  }
  expect(await player.cellsThatAre(/mine that was opened/)).toHaveLength(1);
});

test("pictures and text can be pasted and dropped", async ({ page, player }) => {
  await player.open();
  await page.evaluate(() => navigator.clipboard.writeText("# # #\r\n1 2 1"));
  await page.keyboard.press("Control+V");
  await player.sees("3x2/HHH/121");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "shot.png"));
      return data;
    },
    [...example("lost")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await player.sees(truth("lost"));

  await player.press("New");
  await page.evaluate(
    (bytes) => {
      const picture = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      return navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    },
    [...example("guess")],
  );
  await player.press("Paste");
  await player.sees(truth("guess"));
});

test("a board is drawn by hand @both", async ({ page, player }) => {
  await player.open();
  await page.getByRole("button", { name: "Draw a board" }).click();
  await player.fill("Columns", "6");
  await player.sees(/^6x9/);
  await player.fill("Rows", "2");
  await player.sees(/^6x2/);
  await player.drag(await player.place(0, 1), await player.place(5, 1));
  await player.sees("6x2/HHHHHH/111111");
  await player.press("2");
  await player.tap(1, 1);
  await player.fill("Mines in all", "3");
  await player.sees(WALL);
  await expect(player.headline).toHaveText("3 cells are safe");
});

test("the corners can be dragged to a part of the board @both", async ({ page, player }) => {
  await player.open();
  await player.choose(example("lost"));
  await player.sees(truth("lost"));
  await player.press("Corners");
  const handle = async (name: string) => {
    const box = await page.getByRole("button", { name: `${name} corner` }).boundingBox();
    return { x: (box?.x ?? 0) + 24, y: (box?.y ?? 0) + 24 };
  };
  const pitch = ((await handle("Bottom left")).y - (await handle("Top left")).y) / 9;
  for (const name of ["Bottom left", "Bottom right"]) {
    const from = await handle(name);
    await player.drag(from, { x: from.x, y: from.y - 3 * pitch });
  }
  await player.press("Read it");
  await player.sees(/^9x[67]/);
  expect(player.link.split("/").slice(1, 7)).toEqual(truth("lost").split("/").slice(1, 7));
});

test("the answer is passed on as a link and as a picture", async ({ page, player }) => {
  await player.open(WALL);
  await player.press("Copy link");
  await expect(page.getByText("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await player.press("Copy picture");
  await expect(page.getByText("Picture copied")).toBeVisible();
  const greenPixels = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const picture = await createImageBitmap((await item?.getType("image/png")) ?? new Blob());
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen?.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(
      pen?.getImageData(0, 0, picture.width, picture.height).data.buffer ?? new ArrayBuffer(0),
    );
    return pixels.filter((pixel) => pixel === 0xff96dc35).length;
  });
  expect(greenPixels).toBeGreaterThan(3 * 400);
  const [download] = await Promise.all([page.waitForEvent("download"), player.press("Save picture")]);
  expect(readFileSync(await download.path()).toString("latin1", 1, 4)).toBe("PNG");
});

test("the keyboard alone corrects a cell", async ({ page, player }) => {
  await player.open("3x2/HHH/111");
  await expect(player.headline).toHaveText("2 cells are safe");
  await page.getByRole("grid").focus();
  for (const key of ["ArrowDown", "ArrowRight", "2"]) await page.keyboard.press(key);
  await player.sees("3x2/HHH/121");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-activedescendant", "cell-1-1");
  await expect(page.locator("#status")).toContainText("1 cell is safe");
});

test("a board at the limit is answered", async ({ player }) => {
  await player.open(`256x256x9000/0${"H".repeat(255)}${`/${"H".repeat(256)}`.repeat(255)}`);
  await expect(player.headline).toHaveText("3 cells are safe");
});

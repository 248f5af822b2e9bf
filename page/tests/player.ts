// What the tests do, as a player would: by mouse on the desktop, and by touch on the phone.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE } from "./browser";

export const WALL = "6x2x3/HHHHHH/121111";

export function example(name: string): Buffer {
  return readFileSync(new URL(`../examples/${name}.png`, import.meta.url));
}

/** An opening, a flag, a chord and a last click, by Zoë. */
export function replay(): Buffer {
  return readFileSync(new URL("../../crates/review/tests/samples/game.avf", import.meta.url));
}

/** The position that the game drew an example from. */
export function truth(name: string): string {
  return readFileSync(new URL(`../examples/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .replaceAll("\n", "/");
}

export class Player {
  constructor(
    private readonly page: Page,
    readonly byTouch: boolean,
  ) {}

  async open(link = "") {
    await this.page.goto(link ? `${PAGE}#${link}` : PAGE);
  }

  get link() {
    return new URL(this.page.url()).hash.slice(1);
  }

  async sees(link: string | RegExp) {
    await expect.poll(() => this.link).toEqual(typeof link === "string" ? link : expect.stringMatching(link));
  }

  get headline() {
    return this.page.locator(".verdict h2");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string) {
    await (this.byTouch ? this.button(name).tap() : this.button(name).click());
  }

  cell(x: number, y: number) {
    return this.page.locator(`#cell-${x}-${y}`);
  }

  /** The cells whose spoken name matches, as `(x, y)`. */
  async cellsThatAre(what: RegExp) {
    const names = await this.page
      .locator("[role=gridcell]")
      .evaluateAll((all) => all.map((cell) => cell.ariaLabel ?? ""));
    return names.filter((name) => what.test(name)).map((name) => name.slice(0, name.indexOf(")") + 1));
  }

  async place(x: number, y: number) {
    const box = await this.cell(x, y).boundingBox();
    if (!box) throw new Error(`(${x}, ${y}) is not on screen`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, size: box.width };
  }

  async tap(x: number, y: number) {
    const at = await this.place(x, y);
    await (this.byTouch ? this.page.touchscreen.tap(at.x, at.y) : this.page.mouse.click(at.x, at.y));
  }

  /** Puts fingers down, moves them through each later list of places, and lifts them after `meanwhile`. */
  async touch(steps: { x: number; y: number }[][], meanwhile?: () => Promise<void>) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [step, places] of steps.entries()) {
      const touchPoints = places.map(({ x, y }, id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    // A finger that lifts while it moves starts a fling, and the browser spends the next tap on stopping that.
    await (meanwhile?.() ?? this.page.waitForTimeout(200));
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async drag(from: { x: number; y: number }, to: { x: number; y: number }) {
    if (this.byTouch) return this.touch([[from], [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }], [to]]);
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async flag(x: number, y: number) {
    const at = await this.place(x, y);
    const isFlagged = () => expect(this.cell(x, y)).toHaveAttribute("aria-label", /flag/);
    if (this.byTouch) return this.touch([[at]], isFlagged);
    await this.page.mouse.click(at.x, at.y, { button: "right" });
    await isFlagged();
  }

  async choose(buffer: Buffer, name = "shot.png") {
    await this.page.locator("input[type=file]").setInputFiles({ name, mimeType: "image/png", buffer });
  }

  async fill(label: string, text: string) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
  }
}

/** Every test also fails on an error, a breach of the page's policy, or a request. */
export const test = base.extend<{ player: Player }>({
  player: async ({ page, hasTouch }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()),
    );
    await use(new Player(page, hasTouch));
    expect(faults).toEqual([]);
  },
});

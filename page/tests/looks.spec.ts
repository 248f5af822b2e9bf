// Leaves a screenshot of each screen in target/page/screens, to be looked at.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { replay, test } from "./player";

for (const colorScheme of ["light", "dark"] as const) {
  test(`each screen fits and is accessible in ${colorScheme} colours @both`, async ({ page, player }, { project }) => {
    const check = async (name: string) => {
      await page.screenshot({ path: `../target/page/screens/${project.name}-${colorScheme}-${name}.png` });
      const tooWide = await page
        .locator("html, header, main, .home, .panel, .toolbar, dialog")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML.slice(0, 40)),
        );
      // One row stands for the others, which would take most of the time.
      const axe = new AxeBuilder({ page }).setLegacyMode().exclude(".cells > :not(:first-child)");
      const { violations } = await axe.analyze();
      expect([...tooWide, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)], name).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await player.open();
    await check("home");
    await player.press("Stuck on expert");
    await expect(player.headline).toContainText("safe");
    await check("answer");
    await player.press("Why");
    await player.press("Draw");
    await check("why");
    await player.press("Play");
    await player.tap(4, 4);
    await check("play");
    await player.press("New game");
    await check("levels");
    await player.press("Close");
    await player.choose(replay(), "game.avf");
    await player.press("A click back");
    await check("review");
  });
}

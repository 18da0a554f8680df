import { expect } from "@playwright/test";

import { EXAMPLES } from "../src/examples";
import { button, editor, test } from "./page";

const ANSWER = ".verdict, .plot, .formula, .count, .players, .series";

test.use({ viewport: { width: 375, height: 700 }, colorScheme: "dark" });

for (const group of [...Object.keys(EXAMPLES), "Classical games"]) {
  test(`each example of "${group}" is answered, and fits a phone`, async ({ page }) => {
    test.slow();
    await page.goto("./");
    const tiles = page.locator(".groups section", { hasText: group }).getByRole("button");
    await button(page, "Examples").click();
    await expect(tiles.first()).toBeVisible();
    for (const tile of await tiles.all()) {
      const title = await tile.textContent();
      await tile.click();
      const answer = page.locator('.output [aria-busy="false"]');
      await expect(answer.locator(ANSWER).first(), title).toBeVisible();
      await expect(page.locator(".play:not(:has(.turn)), .problem"), title).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), title).toBe(375);
      await button(page, "Examples").click();
    }
  });
}

test("the gallery works by keyboard, and Back undoes it", async ({ page }) => {
  await page.goto("./#source=nim(9)");
  await expect(page.locator(".verdict")).toBeVisible();
  await button(page, "Examples").press("Enter");
  await page.keyboard.type("toads");
  await expect(page.locator(".tiles button")).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("toads_and_frogs");
  await page.goBack();
  await expect(editor(page)).toHaveText("nim(9)");
});

test("the theme is the system's until it is switched", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 19, 25)");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(244, 245, 249)");
});

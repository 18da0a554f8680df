import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { ROOT } from "./documented";
import { button, clipboard, open, test } from "./page";

const chances = (page) => page.locator(".mix code");

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByLabel("Row 1, column 1", { exact: true }).press("ControlOrMeta+v");
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

test("the grid is edited, and a reload keeps it", async ({ page }) => {
  await open(page, { page: "payoffs", game: "1 -1; -1 1" });
  await expect(chances(page)).toHaveText(["1/2", "1/2", "1/2", "1/2"]);
  const cell = page.getByLabel("Row 1, column 1", { exact: true });
  await cell.fill("x");
  await expect(page.getByRole("alert")).toBeVisible();
  await cell.fill("2.5");
  await expect(chances(page)).toHaveText(["4/11", "7/11", "4/11", "7/11"]);

  await page.getByLabel("Zero-sum").uncheck();
  await page.getByLabel("Row 1, column 1, column player").fill("9");
  await page.getByLabel("Name of row 1").fill("up");
  await button(page, "Add a column").click();
  await expect(page).toHaveURL(/C3/);
  await page.reload();
  await expect(chances(page)).toHaveText(["1", "0", "1", "0", "0"]);
  await expect(page.locator(".mix").first()).toContainText("up");
});

test("a paste from a spreadsheet has its labels, and a doubt is asked about", async ({ page }) => {
  await open(page, { page: "payoffs" });
  await paste(page, "\t<b>left</b>\tright\r\nleft\t58%\t95%\r\nright\t93%\t70%\r\n");
  await expect(chances(page)).toHaveText(["23/60", "37/60", "5/12", "7/12"]);
  await expect(page.getByLabel("Name of column 1")).toHaveValue("<b>left</b>");
  await expect(page.getByLabel("Row 1, column 1")).toHaveValue("0.58");
  await expect(page.locator(".mix b")).toHaveCount(0);

  await paste(page, "2\t2\n1\t0\n0\t3\n");
  await button(page, "The first row is a header").click();
  await expect(chances(page)).toHaveText(["3/4", "1/4", "3/4", "1/4"]);
});

test("a dropped file is solved, and a link shares it", async ({ page, context }) => {
  await page.goto("./");
  const csv = readFileSync(join(ROOT, "examples/penalties.csv"), "utf8");
  await drop(page, "kicks.csv", Buffer.from(`\ufeff${csv}`, "utf16le"));
  await expect(chances(page)).toHaveText(["23/60", "37/60", "5/12", "7/12"]);
  await drop(page, "bluff.efg", readFileSync(join(ROOT, "examples/bluff.efg")));
  await expect(page.locator(".players table")).toHaveCount(2);
  await button(page, "Share").click();
  const other = await context.newPage();
  await other.goto(await clipboard(page));
  await expect(other.locator(".players")).toHaveText(await page.locator(".players").textContent());
});

test("a file that is too long for the address survives a reload", async ({ page }) => {
  await page.goto("./");
  await drop(page, "long.csv", Buffer.from(`${"# a note\n".repeat(60_000)}5 0\n0 3\n`));
  await expect(page.getByText("too large for a link")).toBeVisible();
  await page.reload();
  await expect(chances(page)).toHaveText(["3/8", "5/8", "3/8", "5/8"]);
});

test("learners run, and follow the sliders", async ({ page }) => {
  await open(page, { page: "payoffs", learn: "1", game: "biased_rps", algorithm: "apmd,mwu" });
  const gaps = async () => (await page.locator(".legend code").allTextContents()).map(Number);
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: /^Step / }).press("End");
  await expect.poll(async () => (await gaps())[0]).toBeLessThan(1e-9);
  expect((await gaps())[1]).toBeGreaterThan(0.1);
  await expect(page.locator(".trail")).toHaveCount(2);

  await page.getByRole("slider", { name: /Noise/ }).fill("0.5");
  await expect.poll(async () => (await gaps())[0]).toBeGreaterThan(1e-3);
  const [before] = await gaps();
  await page.getByRole("slider", { name: /strength/ }).fill("-2");
  await expect.poll(async () => (await gaps())[0]).toBeGreaterThan(before);
});

test("no label makes a row a comment, and a pasted row fills its place", async ({ page }) => {
  await open(page, { page: "payoffs", game: "1 2; 3 0" });
  await page.getByLabel("Name of row 2").fill("# of cars");
  await expect(page.locator(".mix").first()).toContainText("# of cars");
  await expect(chances(page)).toHaveText(["3/4", "1/4", "1/2", "1/2"]);
  await paste(page, "0\t1\n");
  await expect(chances(page)).toHaveText(["3/4", "1/4", "1/4", "3/4"]);
  await page.goBack();
  await expect(chances(page)).toHaveText(["3/4", "1/4", "1/2", "1/2"]);
});

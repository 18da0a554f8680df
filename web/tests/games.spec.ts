import { expect } from "@playwright/test";

import { button, clipboard, editor, open, test } from "./page";

const HALF = "f(n) = { f(n - k) for k in 1..n/2 }";

test("a link opens its position, solved and explained", async ({ page }) => {
  await open(page, { source: "kayles(4)" });
  await expect(page.locator(".verdict")).toContainText("The first player wins");
  await expect(page.getByRole("row", { name: "mex 1" })).toBeVisible();
  await expect(page.locator(".node")).toHaveCount(7);
  await expect(page.locator(".node.outcome-P")).toHaveCount(2);
});

test("a link that was typed by hand keeps its +, % and &", async ({ page }) => {
  await page.goto("./#source=nim(7 % 4)+nim(7&3)");
  await expect(editor(page)).toHaveText("nim(7 % 4)+nim(7&3)");
  await expect(page.locator(".verdict")).toContainText("The second player wins");
});

test("a link of version 1 opens whole", async ({ page }) => {
  await page.goto(
    "./#source=nim%282%2C%203%29&misere=1&moves=take%201%20from%20heap%202%0Anim%281%2C%202%29&first=engine&v=1",
  );
  await expect(page.locator(".log li")).toHaveText([
    /Engine take 1/,
    /You nim\(1, 2\)/,
    /Engine take 2 from heap 2/,
  ]);
});

test("the editor answers, underlines and completes as you type", async ({ page }) => {
  await page.goto("./");
  await editor(page).fill("# 🙂\nf(n) = { f(n - 1), f(n - stepz) }\nf(9)");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stepz");
  await expect(page.getByRole("alert")).toContainText("`stepz` is not defined");
  await editor(page).fill("f(n) = { f(n - 1), f(n - 2) }\nf(9)");
  await expect(page.locator(".verdict")).toContainText("The second player wins");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page.locator(".token-number").first()).toHaveText("1");

  await editor(page).pressSequentially(" + wyth");
  await page.getByRole("option", { name: /wythoff/ }).click();
  await expect(page.locator(".verdict")).toContainText("wythoff(3, 5)");
  await editor(page).fill("");
  await editor(page).pressSequentially("[divis");
  await page.getByRole("option", { name: /^divisors/ }).click();
  await editor(page).pressSequentially("(6");
  await expect(page.locator(".formula")).toHaveText("[[1, 2, 3, 6]]");

  await expect(page).toHaveURL(/divisors%286/);
  await page.reload();
  await expect(editor(page)).toHaveText("[divisors(6)]");
});

for (const source of [
  "nim(1, 4)",
  "kayles(5)",
  "grundy(5)",
  "lasker(6)",
  "wythoff(2, 3)",
  "staircase(1, 2)",
  'mock_turtles("THHH")',
  "corners([1, 2])",
  'hackenbush("0-1 1-2 2-0 2-3 0-4")',
  'hackenbush("BR B")',
  'graph["a->b b->c a->c c->d"]("a")',
  'snort["0-1 1-2"]()',
  "domineering(3, 3)",
  'amazons("x..|..o")',
]) {
  test(`clicking what is marked wins ${source}`, async ({ page }) => {
    await open(page, { source });
    const status = page.locator(".play h2");
    const marked = page.locator(".pictures .winning");
    // A spot that is selected already takes a second click, which confirms the move.
    await expect(async () => {
      const fresh = page.locator(".pictures .winning:not(.selected)");
      const spot = (await fresh.count()) > 0 ? fresh : marked;
      if ((await spot.count()) > 0) await spot.first().dispatchEvent("click", {}, { timeout: 500 });
      expect(await status.textContent()).toBe("You win!");
    }).toPass({ intervals: [100], timeout: 30_000 });
  });
}

test("hint, undo and a reload keep the game", async ({ page }) => {
  await open(page, { source: "nim(3, 4, 5)" });
  await page.locator('[data-spot="2:0:4"].clickable').click();
  await expect(page.locator(".log li")).toHaveText([
    "You take 1 from heap 3",
    "Engine take 3 from heap 1",
  ]);
  await expect(page).toHaveURL(/heap%201/);
  await page.reload();
  await expect(page.locator(".stone.clickable")).toHaveCount(8);
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toContainText("Every move loses");
  await button(page, "Undo").click();
  await expect(page.locator(".stone.clickable")).toHaveCount(12);
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveText("You can win: take 2 from heap 1.");
});

test("a typed rule is played by keyboard", async ({ page }) => {
  await open(page, { source: "f(n) = { f(n - 1), f(n - 2) }; f(4)" });
  const winning = page.locator(".list button", { hasText: /wins$/ });
  await expect(winning).toContainText("f(3)");
  await page.getByRole("textbox", { name: /Find a move/ }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(winning).toContainText("f(0)");
  await page.keyboard.press("Enter");
  await expect(page.locator(".play h2")).toHaveText("You win!");
});

test("a huge heap keeps its digits, and takes a typed position", async ({ page }) => {
  await open(page, { source: "nim(10**18 + 1, 2)" });
  await expect(page.locator(".facts")).toContainText("Grundy value1000000000000000003");
  await expect(page.locator(".list button", { hasText: /wins$/ })).toContainText(
    "take 999999999999999999",
  );
  const typed = page.getByRole("textbox", { name: /Find a move/ });
  await typed.fill("nim(5, 1)");
  await typed.press("Enter");
  await expect(page.getByRole("alert")).toContainText("A move is made in one part");
  await typed.fill("nim(5, 2)");
  await typed.press("Enter");
  await expect(page.locator(".log li")).toHaveText(["You nim(5, 2)", "Engine take 3 from heap 1"]);
});

test("a variable gives a table, a formula and counts", async ({ page }) => {
  await open(page, { source: `${HALF}; f(n)` });
  await page.locator(".plot").hover({ position: { x: 10, y: 100 } });
  await expect(page.locator(".tooltip")).toHaveText("n = 0: 0");
  await page.locator(".plot").press("ArrowRight");
  await page.locator(".plot").press("ArrowRight");
  await expect(page.locator(".tooltip")).toHaveText("n = 2: 1");

  await button(page, "Formula").click();
  await expect(page.locator(".formula")).toHaveText("g(2n) = n, g(2n + 1) = g(n)");
  await expect(page.locator(".badge")).toHaveText("Proved");
  await button(page, "Python").click();
  await button(page, "Copy code").click();
  expect(await clipboard(page)).toContain("def grundy(n: int)");

  await button(page, "Count").click();
  await page.getByLabel("To", { exact: true }).fill("10**18");
  await expect(page.locator(".count code")).toHaveText(["60", "999999999999999941"]);
});

test("a heat map and a thermograph", async ({ page }) => {
  await open(page, { source: "wythoff(a, b)", to: "5" });
  await page.locator(".plot").hover({ position: { x: 60, y: 30 } });
  await expect(page.locator(".tooltip")).toHaveText("a = 5, b = 0: 5");
  await open(page, { source: "{5|{2|-1}}" });
  await expect(page.locator(".wall.right title")).toHaveText([
    "tax 0, score 2",
    "tax 3/2, score 2",
    "tax 9/4, score 11/4",
  ]);
});

test("long work shows its progress, and stops", async ({ page }) => {
  await open(page, { source: "grundy(10**8)" });
  await expect(page.locator(".running")).toContainText(/Working… [\d,]+ .*heaps/);
  await button(page, "Stop").click();
  await expect(page.locator(".running pre")).toHaveText("outplay solve 'grundy(10**8)'");
  await editor(page).fill("grundy(10)");
  await expect(page.locator(".verdict")).toContainText("The second player wins");
});

for (const [source, command] of [
  ["nim(n)", "outplay table 'nim(n)' --from=0 --to=1e10"],
  ["s(n) = if n == 0 then 0 else 1 + s(n - 1); nim(s(100000))", "outplay solve 's(n) ="],
]) {
  test(`work that is too large gives its command: ${source}`, async ({ page }) => {
    await open(page, { source, to: "1e10" });
    await expect(page.getByRole("alert")).toContainText("Too large for this page");
    await expect(page.locator(".problem .snippet")).toContainText(command);
    await editor(page).fill("nim(1)");
    await expect(page.locator(".verdict")).toContainText("The first player wins");
  });
}

test("text from a link stays text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await open(page, { source: `graph["'${name}'->b"]("${name}")` });
  await expect(page.locator(".verdict")).toContainText(name);
  await expect(page.locator(".list")).toContainText(name);
  await open(page, { source: name, moves: name, view: name });
  await expect(page.getByRole("alert")).toContainText(name);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the order of the clicks tells two moves on the same cells apart", async ({ page }) => {
  const click = async (columns) => {
    for (const column of columns)
      await page.locator(`[data-spot="0:0:${column}"].clickable`).click();
  };
  await open(page, { source: 'amazons("x..|..o")' });
  await click([1, 2, 0]);
  await expect(page.locator(".list button")).toHaveCount(2);
  await page.reload();
  await click([0, 2, 1]);
  await expect(page.locator(".log li").first()).toHaveText(
    "You move from (1, 1) to (1, 3) and shoot at (1, 2)",
  );

  await open(page, { source: 'graph["a->c b->c c->e"]("a", "b")' });
  await page.locator(".vertex.clickable", { hasText: "b" }).click();
  await expect(page.locator(".log li").first()).toHaveText("You move token 2 from b to c");
});

test("a draw for one starter names both results", async ({ page }) => {
  await open(page, { source: "f(n) = { f(n - 1) gain 1 | }; f(2)" });
  await expect(page.locator(".verdict h2")).toHaveText(
    "Left wins by starting, and Right draws by starting",
  );
});

test("an integer is evaluated, and a fraction is a game", async ({ page }) => {
  await open(page, { source: "is_prime(91)" });
  await expect(page.locator(".formula")).toHaveText("0");
  await open(page, { source: "1/2 + 1/2" });
  await expect(page.locator(".facts")).toHaveText("Value1");
  await expect(page.locator(".working")).toContainText("greater than 0");
});

test("Back brings back a game that an edit ended", async ({ page }) => {
  await open(page, { source: "nim(2, 2)", moves: "take 1 from heap 1" });
  await expect(page.locator(".log li")).toHaveCount(2);
  await editor(page).fill("nim(9)");
  await expect(page.locator(".log li")).toHaveCount(0);
  await page.goBack();
  await expect(page.locator(".log li")).toHaveCount(2);
});

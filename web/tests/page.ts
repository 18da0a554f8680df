// What every test of the page shares: it may neither throw, nor ask any other address for anything.

import { test as base, expect } from "@playwright/test";

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(baseURL) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function open(page, work) {
  const pairs = Object.entries(work).map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return page.goto(`./#${pairs.join("&")}`);
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function editor(page) {
  return page.getByRole("textbox", { name: "Rules and position" });
}

export function clipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

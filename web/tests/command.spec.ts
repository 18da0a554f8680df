// The page's engine must print what the command prints.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";

import { command, initSync } from "../wasm/engine.js";
import { ROOT, documented } from "./documented";

const OUTPLAY = process.env.OUTPLAY ?? join(ROOT, "target/debug/outplay");

/** These run until a limit, which takes minutes here. `ALL_EXAMPLES=1` compares them too. */
const LONG = /domineering\(9, 9\)|f\(9999991\)|pattern 0\.6 /;

/** Numbers past 32 bits, which `usize` does not hold in WebAssembly. */
const WIDE = [
  ["solve", "wythoff(2**32, 2**32 + 3)"],
  ["solve", "wythoff(2**32 + 1, 1) + nim(1)"],
  ["solve", "moore[2**32 + 1](3, 4, 5)", "--explain"],
  ["solve", "kayles(2**32 + 5) + dawson(2**40 + 1)", "--explain"],
  ["solve", "subtraction[1, 2**32 + 2](9) + allbut[2**32 + 1](7)"],
  ["solve", "twins[2**32 + 1](2, 10**18) + turn[2**32 + 2](3, 8)"],
  ["solve", 'graph["1->4294967297 4294967297->3"](1, 4294967297)'],
  ["solve", "domineering(2**32 + 2, 2)"],
  ["table", "kayles(n)", "--from", "2**32-2", "--to", "2**32+3"],
  ["table", "nim(n)", "--to", "2**32+3", "--max-memory", "1GB"],
  ["count", "kayles(n)", "--to", "2**33+1", "--copies", "2**32+1", "--mod", "1000000007"],
  ["eval", "[1, 2, 3][2**32 + 1]"],
  ["eval", "[1, 2, 3][1:2**32 + 1]"],
  ["nash", "blotto[5e9, 6e9, 1]"],
  ["nash", "random[2, 100]"],
];

Object.assign(globalThis, { reportProgress() {} });
initSync({ module: readFileSync(join(ROOT, "web/wasm/engine_bg.wasm")) });

function compare(words, input = "") {
  // A gap that is only rounding error depends on the processor's instructions.
  const printed = ({ status, stdout, stderr }) =>
    `${status}\n${stdout}\n${stderr}`.replace(/\b\d\.\de-1[3-9]\b/g, "tiny");
  const native = spawnSync(OUTPLAY, words, { input, encoding: "utf8" });
  const page = JSON.parse(command(words, Buffer.from(input), "stdin"));
  expect.soft(printed(page), words.join(" ")).toBe(printed(native));
}

const examples = documented().filter(({ line }) => process.env.ALL_EXAMPLES || !LONG.test(line));
for (const page of new Set(examples.map(({ page }) => page))) {
  test(`the examples of ${page}`, () => {
    test.slow();
    for (const { words, stdin } of examples.filter((example) => example.page === page)) {
      compare(words, stdin);
    }
  });
}

test("the manual has examples of every command that answers", () => {
  const commands = "solve table pattern count quotient eval play nash learn".split(" ");
  expect(examples.map(({ words }) => words[0])).toEqual(expect.arrayContaining(commands));
});

test("numbers past 32 bits", () => WIDE.forEach((words) => compare(words)));

test("the page is under 4 MB compressed", () => {
  const dist = join(ROOT, "web/dist");
  const files = readdirSync(dist, { recursive: true }).map((name) => join(dist, name));
  const sizes = files
    .filter((file) => statSync(file).isFile())
    .map((file) => gzipSync(readFileSync(file)).length);
  expect(sizes.length).toBeGreaterThan(3);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(4e6);
});

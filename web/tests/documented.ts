// The commands in the README and the manual, as the words that a shell gives them.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");

/** Stands in for the command: writes its input and then its words to descriptor 3. */
const RECORDER = `exec 3>&1 >/dev/null; outplay() { cat >&3; printf '\\0%s' "$@" >&3; }`;

/** The page has no files. Rules join the source, a game goes to stdin, and no plot is drawn. */
function withoutFiles(stdin, words, folder) {
  const kept = [];
  let rules = "";
  for (let at = 0; at < words.length; at++) {
    const file = (word) => readFileSync(join(folder, word), "utf8");
    if (words[at] === "--rules") rules += `${file(words[++at])}\n`;
    else if (words[at].startsWith("--plot") || words[at] === "--checkpoint") at++;
    else if (/\.\w+$/.test(words[at]) && existsSync(join(folder, words[at]))) {
      stdin = file(words[at]);
      kept.push("-");
    } else kept.push(words[at]);
  }
  if (rules) kept[1] = rules + kept[1];
  return { words: kept, stdin };
}

/** Each documented command that needs no `read`, with its line. */
export function documented() {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  return [...pages.map((name) => join("docs", name)), "README.md"].flatMap((page) => {
    const folder = mkdtempSync(join(tmpdir(), "outplay-"));
    symlinkSync(join(ROOT, "examples"), join(folder, "examples"));
    const lines = readFileSync(join(ROOT, page), "utf8").match(/(?<=^\$ ).*/gm) ?? [];
    const commands = lines.flatMap((line) => {
      const script = `${RECORDER}; { ${line}; } 2>/dev/null || true`;
      const recorded = execFileSync("sh", ["-c", script], { cwd: folder, input: "" }).toString();
      const [stdin, ...words] = recorded.split("\0");
      const isRunnable = words.length > 0 && !words.some((word) => word.includes("read("));
      return isRunnable ? { page, line, ...withoutFiles(stdin, words, folder) } : [];
    });
    rmSync(folder, { recursive: true });
    return commands;
  });
}

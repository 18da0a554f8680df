// The command that each view runs, and the same as a line for a shell.

import type { Work } from "../work";
import type { Command } from "./types";

/** `--name=value` for each setting that has a value, and `--name` for each that is true. */
function flags(settings: Record<string, string | boolean>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => {
    if (typeof value === "boolean") return value ? [`--${name}`] : [];
    return value.trim() ? [`--${name}=${value.trim()}`] : [];
  });
}

/** A command on what a user typed, which must be taken neither for a flag nor for stdin. */
function on(name: string, typed: string, options: string[]): string[] {
  if (typed.startsWith("--")) return [name, ...options, "--json", "--", typed];
  return [name, typed === "-" ? "- " : typed, ...options, "--json"];
}

function onSource(name: string, work: Work, own: Record<string, string | boolean>): Command {
  const shared = { misere: !!work.misere, conjecture: !!work.conjecture && name !== "pattern" };
  return { words: on(name, work.source.trimEnd(), flags({ ...own, ...shared })) };
}

/** Bounds as they may be typed: `3, 5`. */
function bounds(typed: string): string {
  return typed.replace(/\s+/g, "");
}

function onGame(name: string, work: Work, own: Record<string, string | boolean>): Command {
  const layout = work.layout.match(/(no-)?(header|index|totals|bimatrix)/g) ?? [];
  const options = [...flags(own), ...layout.map((flag) => `--${flag}`)];
  const words = [name, "-", ...options, "--json"];
  if (work.file) return { words, stdin: { name: work.file, base64: work.data } };
  if (/[\n\t]/.test(work.game.trim())) {
    return { words, stdin: { name: "the table", text: work.game } };
  }
  return { words: on(name, work.game.trim(), options) };
}

export function hasSlingshot(work: Work): boolean {
  return work.algorithm.includes("apmd");
}

export const commands = {
  games: (): Command => ({ words: ["games", "--json"] }),
  solve: (work: Work): Command => onSource("solve", work, {}),
  explain: (work: Work): Command => onSource("solve", work, { explain: true }),
  eval: (work: Work): Command => ({
    words: onSource("eval", work, {}).words.filter((word) => word !== "--json"),
  }),
  table: (work: Work): Command =>
    onSource("table", work, {
      from: bounds(work.from),
      to: bounds(work.to),
      of: work.of === "value" ? "" : work.of,
    }),
  formula: (work: Work): Command =>
    onSource("pattern", work, {
      to: work.reach,
      like: work.like,
      where: work.where,
      explain: true,
    }),
  count: (work: Work): Command =>
    onSource("count", work, {
      from: bounds(work.low),
      to: bounds(work.high),
      where: work.where,
      sum: work.sum,
      copies: work.copies,
      mod: work.mod,
    }),
  nash: (work: Work): Command => onGame("nash", work, { all: !!work.all }),
  learn: (work: Work): Command =>
    onGame("learn", work, {
      algorithm: work.algorithm,
      steps: work.steps,
      noise: +work.noise === 0 ? "" : work.noise,
      // The command refuses a setting that none of its learners has.
      ...(hasSlingshot(work) && {
        strength: work.strength,
        divergence: work.divergence,
        interval: work.interval,
      }),
      rate: /apmd|mwu|ogd/.test(work.algorithm) ? work.rate : "",
      trials: work.trials === "1" ? "" : work.trials,
    }),
};

function quoted(word: string): string {
  return /^[\w.,=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The line that does the same in a shell, and prints text. */
export function shellLine({ words, stdin }: Command): string {
  const line = ["outplay", ...words.filter((word) => word !== "--json")].map(quoted).join(" ");
  if (!stdin) return line;
  return "text" in stdin
    ? `printf %s ${quoted(stdin.text)} | ${line}`
    : `${line} < ${quoted(stdin.name)}`;
}

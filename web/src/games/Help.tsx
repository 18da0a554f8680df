import type { JSX } from "preact";

import type { BuiltinGame } from "../engine/types";

const NOTATION = [
  ["f(n) = { f(n - 1), f(n - 2) }", "A rule. The braces hold the positions that a move leads to."],
  ["{ f(n - k) for k in 1..n/2 if k != 3 }", "Many moves at once."],
  ["f(7) + nim(3)", "The position comes last. A sum is played side by side."],
  ["f(n)", "A name in place of a number gives a table, a formula and counts."],
  ["{ f(n - 1) | f(n - 2) }", "Left's moves, and then Right's."],
  ["{ f(n - 1) gain 2 }", "A move that scores points."],
];

/** The rules of the built-in games that `source` uses, and the notation in short. */
export function Help({ source, games }: { source: string; games: BuiltinGame[] }): JSX.Element {
  const code = source.replace(/"[^"\n]*"|#.*/g, "");
  const used = games.filter(
    ({ name }) =>
      new RegExp(`\\b${name}[([]`).test(code) &&
      !new RegExp(`\\b${name}\\([^)]*\\)\\s*=(?!=)`).test(code),
  );
  const list = (items: string[][]): JSX.Element => (
    <dl class="notes">
      {items.map(([written, meaning]) => (
        <div>
          <dt>{written}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
  return (
    <>
      {used.length > 0 && list(used.map(({ notation, rules }) => [notation, rules]))}
      <details open>
        <summary>Write your own rules</summary>
        {list(NOTATION)}
      </details>
    </>
  );
}

// A grid of payoffs, as the engine read it and as the text that it reads back.

import { tsvFormatValue, tsvParseRows } from "d3-dsv";

import type { GameOutline } from "../engine/types";
import { range } from "../ui/numbers";

export interface Grid {
  rowLabels: string[];
  columnLabels: string[];
  /** One payoff in each cell of a zero-sum game, and else two. They are as they were typed. */
  cells: string[][][];
}

/** A backslash here tells the engine that the first row and the first column are labels. */
const CORNER = "rows \\ columns";

/** A fraction as a decimal, if that is exact and has at most 20 places. */
function decimal(fraction: string): string {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  if (bottom === 1n || 10n ** 20n % bottom !== 0n) return fraction;
  const digits = String(((top < 0n ? -top : top) * 10n ** 20n) / bottom).padStart(21, "0");
  return `${top < 0n ? "-" : ""}${digits.slice(0, -20)}.${digits.slice(-20).replace(/0+$/, "")}`;
}

export function fromOutline({ players, cells }: GameOutline): Grid | undefined {
  const [rowLabels, columnLabels] = players.map(
    ({ labels, actions }, player) =>
      labels ?? range(actions).map((action) => defaultLabel(player, action)),
  );
  if (!cells || !rowLabels || !columnLabels) return undefined;
  return {
    rowLabels,
    columnLabels,
    cells: cells.map((row) => row.map((cell) => cell.map(decimal))),
  };
}

export function defaultLabel(player: number, action: number): string {
  return `${player === 0 ? "R" : "C"}${action + 1}`;
}

/** Without its quotes, a label that begins with `#` would make its row a comment. */
function quoted(label: string): string {
  return `"${label.replaceAll('"', '""')}"`;
}

export function toText({ rowLabels, columnLabels, cells }: Grid): string {
  const written = (cell: string[]): string =>
    cell.length > 1 ? `(${cell.join("; ")})` : cell.join();
  const rows = cells.map((row, at) => [
    quoted(rowLabels[at] ?? ""),
    ...row.map((cell) => tsvFormatValue(written(cell))),
  ]);
  return [[CORNER, ...columnLabels].map(quoted), ...rows].map((row) => row.join("\t")).join("\n");
}

/** The grid that `toText` wrote as `text`, even if some cell is half typed. */
export function fromText(text: string): Grid | undefined {
  if (!text.startsWith(quoted(CORNER))) return undefined;
  const [[, ...columnLabels] = [], ...rows] = tsvParseRows(text);
  const payoffs = (cell: string): string[] => /^\((.*?); (.*)\)$/.exec(cell)?.slice(1) ?? [cell];
  return {
    columnLabels,
    rowLabels: rows.map(([label = ""]) => label),
    cells: rows.map((row) => row.slice(1).map(payoffs)),
  };
}

/** `grid` with so many rows and columns. New cells are 0. */
export function resized(grid: Grid, rows: number, columns: number): Grid {
  const zero = grid.cells[0]?.[0]?.map(() => "0") ?? ["0"];
  return {
    rowLabels: range(rows).map((row) => grid.rowLabels[row] ?? defaultLabel(0, row)),
    columnLabels: range(columns).map(
      (column) => grid.columnLabels[column] ?? defaultLabel(1, column),
    ),
    cells: range(rows).map((row) =>
      range(columns).map((column) => grid.cells[row]?.[column] ?? zero),
    ),
  };
}

/** `grid` with one payoff in each cell, or with the column player's loss written out beside it. */
export function withZeroSum(grid: Grid, isZeroSum: boolean): Grid {
  const negative = (payoff: string): string =>
    payoff === "0" ? payoff : `-${payoff.replace(/^\+/, "")}`.replace("--", "");
  const cell = ([first = ""]: string[]): string[] =>
    isZeroSum ? [first] : [first, negative(first)];
  return { ...grid, cells: grid.cells.map((row) => row.map(cell)) };
}

/** `grid` with one player's payoffs replaced by a `block`, whose first cell goes at `top` and `left`. */
export function withBlock(
  grid: Grid,
  block: string[][],
  top: number,
  left: number,
  player: number,
): Grid {
  const rows = Math.max(grid.rowLabels.length, top + block.length);
  const columns = Math.max(grid.columnLabels.length, ...block.map((row) => left + row.length));
  const large = resized(grid, rows, columns);
  const pasted = (cell: string[], y: number, x: number): string[] =>
    cell.map((payoff, own) => (own === player ? block[y - top]?.[x - left] : undefined) ?? payoff);
  return { ...large, cells: large.cells.map((row, y) => row.map((cell, x) => pasted(cell, y, x))) };
}

// A grid of payoffs, as the engine read it and as the text that it reads back.

import { tsvFormatRows, tsvParseRows } from "d3-dsv";

import type { GameOutline } from "../engine/types";
import { range } from "../ui/words";

export interface Grid {
  rowLabels: string[];
  columnLabels: string[];
  /** One payoff in each cell of a zero-sum game, and else two. They are as they were typed. */
  cells: string[][][];
}

/** A backslash here tells the engine that the first row and the first column are labels. */
const CORNER = "rows \\ columns";

/** A fraction as a decimal, if that is exact and short. */
function decimal(fraction: string): string {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  const isShort = bottom > 1n && 10n ** 6n % bottom === 0n && fraction.length < 10;
  return isShort ? String(Number(top) / Number(bottom)) : fraction;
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

export function toText({ rowLabels, columnLabels, cells }: Grid): string {
  const written = (cell: string[]): string =>
    cell.length > 1 ? `(${cell.join("; ")})` : cell.join();
  const rows = cells.map((row, at) => [rowLabels[at] ?? "", ...row.map(written)]);
  return tsvFormatRows([[CORNER, ...columnLabels], ...rows]);
}

/** The grid that `toText` wrote as `text`, even if some cell is half typed. */
export function fromText(text: string): Grid | undefined {
  const [[corner, ...columnLabels] = [], ...rows] = tsvParseRows(text);
  if (corner !== CORNER) return undefined;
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
    payoff === "0" ? payoff : `-${payoff}`.replace("--", "");
  const cell = ([first = ""]: string[]): string[] =>
    isZeroSum ? [first] : [first, negative(first)];
  return { ...grid, cells: grid.cells.map((row) => row.map(cell)) };
}

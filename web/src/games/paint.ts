// The cells of a table on a canvas. However many there are, each pixel is painted about once.

import type { ScaleLinear } from "d3-scale";
import { interpolateYlGnBu } from "d3-scale-chromatic";

import type { Cell, Outcome, Table } from "../engine/types";
import { range, toNumber } from "../ui/numbers";

export const OUTCOMES: Outcome[] = ["P", "N", "L", "R", "D"];
const LOST = "#e8590c";
export const OUTCOME_COLOURS = [LOST, "#9ecfb8", "#3b82f6", "#be185d", "#94a3b8"];
const DOT = "#6a6ff0";

/** The colours of a heat map, from its least value to its greatest. */
export const RAMP = range(64).map((step) => interpolateYlGnBu(0.1 + (0.8 * step) / 63));

/** The least width of a cell that has its value written in it. */
const LABELLED_CELL = 20;

/** The most cells along one side of a heat map that are painted. Of more, a sample is. */
const PAINTED_SIDE = 320;

/** What the cell of a lost position holds. */
const LOST_CELL: Partial<Record<Table["of"], Cell>> = { grundy: 0, value: "0", outcome: "P" };

export function isLost({ of }: Table, cell: Cell): boolean {
  return cell === LOST_CELL[of];
}

export interface Cells {
  table: Table;
  /** A scatter has one row. */
  rows: Cell[][];
  /** The number that a cell is drawn as. */
  level: (cell: Cell) => number;
  low: number;
  high: number;
  /** The outcomes that have colours of their own. */
  outcomes: Outcome[];
}

export function measured(table: Table): Cells {
  const rows = (table.axes.length === 1 ? [table.values] : table.values) as Cell[][];
  const level = (cell: Cell): number =>
    cell === null
      ? NaN
      : table.of === "outcome"
        ? OUTCOMES.indexOf(cell as Outcome)
        : toNumber(cell);
  let low = 0;
  let high = 1;
  for (const row of rows) {
    for (const cell of row) {
      if (level(cell) < low) low = level(cell);
      if (level(cell) > high) high = level(cell);
    }
  }
  const occurs = (outcome: Outcome): boolean =>
    table.of === "outcome"
      ? rows.some((row) => row.includes(outcome))
      : table.of === "grundy" && outcome === "P";
  return { table, rows, level, low, high, outcomes: OUTCOMES.filter(occurs) };
}

function ownColour({ table, level }: Cells, cell: Cell): string | undefined {
  if (table.of === "outcome") return OUTCOME_COLOURS[level(cell)];
  return isLost(table, cell) ? LOST : undefined;
}

type Scale = ScaleLinear<number, number>;

export function paintScatter(
  pen: CanvasRenderingContext2D,
  cells: Cells,
  x: Scale,
  y: Scale,
): void {
  const [row = []] = cells.rows;
  const radius = Math.max(row.length > 5000 ? 1 : 2, Math.min(4, (x(1) - x(0)) / 2.5));
  const painted = new Set<number>();
  row.forEach((cell, column) => {
    if (cell === null) return;
    const left = x(column);
    const top = y(cells.level(cell));
    const pixel = Math.round(left / 2) * 1000 + Math.round(top / 2);
    if (painted.has(pixel)) return;
    painted.add(pixel);
    pen.fillStyle = ownColour(cells, cell) ?? DOT;
    pen.beginPath();
    pen.arc(left, top, radius, 0, 2 * Math.PI);
    pen.fill();
  });
}

export function paintHeatMap(
  pen: CanvasRenderingContext2D,
  cells: Cells,
  x: Scale,
  y: Scale,
): void {
  const { table, rows, level, low, high } = cells;
  const columns = rows[0]?.length ?? 0;
  const across = Math.ceil(columns / PAINTED_SIDE);
  const up = Math.ceil(rows.length / PAINTED_SIDE);
  const width = x(across) - x(0);
  const height = y(0) - y(up);
  pen.font = "11px system-ui";
  pen.textAlign = "center";
  for (let row = 0; row < rows.length; row += up) {
    for (let column = 0; column < columns; column += across) {
      // A lost position is too important to be left out of the sample.
      const block = rows
        .slice(row, row + up)
        .flatMap((line) => line.slice(column, column + across));
      const cell = block.find((cell) => isLost(table, cell)) ?? block[0] ?? null;
      if (cell === null) continue;
      const share = (level(cell) - low) / (high - low);
      const own = ownColour(cells, cell);
      pen.fillStyle = own ?? RAMP[Math.round(share * (RAMP.length - 1))] ?? DOT;
      pen.fillRect(x(column - 0.5), y(row - 0.5) - height, width + 0.5, height + 0.5);
      if (Math.min(width, height) < LABELLED_CELL) continue;
      pen.fillStyle = !own && share > 0.55 ? "#fff" : "#111";
      pen.fillText(String(cell), x(column), y(row) + 4, width - 2);
    }
  }
}

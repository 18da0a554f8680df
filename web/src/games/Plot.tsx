// A table as a scatter of one variable or a heat map of two, with the value under the pointer.

import { scaleLinear } from "d3-scale";
import { interpolateYlGnBu } from "d3-scale-chromatic";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Axis, Cell, Outcome, Table } from "../engine/types";
import { Axes, type ChartAxis, MARGIN, useWidth } from "../ui/Chart";
import { WINNERS, rounded, toNumber } from "../ui/words";

const OUTCOMES: Outcome[] = ["P", "N", "L", "R", "D"];
const LOST = "#e8590c";
const OUTCOME_COLOURS = [LOST, "#9ecfb8", "#3b82f6", "#be185d", "#94a3b8"];
const DOT = "#6a6ff0";

/** The least width of a cell that has its value written in it. */
const LABELLED_CELL = 20;

/** The value of the variable of `axis` at its `index`th cell. */
export function coordinate(axis: Axis, index: number): string {
  return String(BigInt(axis.from) + BigInt(index));
}

export function isLost({ of }: Table, cell: Cell): boolean {
  return cell === { grundy: 0, value: "0", outcome: "P" }[of as string];
}

/** The cells in rows, of which a scatter has one, and the number that each is drawn as. */
function measured(table: Table): {
  rows: Cell[][];
  level: (cell: Cell) => number;
  low: number;
  high: number;
} {
  const rows = (table.axes.length === 1 ? [table.values] : table.values) as Cell[][];
  const level = (cell: Cell): number =>
    cell === null
      ? NaN
      : table.of === "outcome"
        ? OUTCOMES.indexOf(cell as Outcome)
        : toNumber(cell);
  const levels = rows.flat().map(level).filter(Number.isFinite);
  const low = levels.reduce((a, b) => Math.min(a, b), 0);
  return { rows, level, low, high: levels.reduce((a, b) => Math.max(a, b), low + 1) };
}

export function Plot({ table }: { table: Table }): JSX.Element {
  const [frame, available] = useWidth();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<{ row: number; column: number }>();
  const { rows, level, low, high } = useMemo(() => measured(table), [table]);
  const columns = rows[0]?.length ?? 0;
  const across = table.axes.at(-1);
  const down = table.axes.at(-2);

  const width = down ? Math.min(available, 680) : available;
  const inner = width - MARGIN.left - MARGIN.right;
  const height =
    MARGIN.top +
    MARGIN.bottom +
    (down ? Math.max(80, Math.min(inner, (inner * rows.length) / columns)) : 240);
  const scales = useMemo(
    () => ({
      x: scaleLinear([-0.5, columns - 0.5], [MARGIN.left, width - MARGIN.right]),
      y: down
        ? scaleLinear([-0.5, rows.length - 0.5], [height - MARGIN.bottom, MARGIN.top])
        : scaleLinear([low, high], [height - MARGIN.bottom - 6, MARGIN.top + 6]),
    }),
    [columns, down, rows, low, high, width, height],
  );
  const { x, y } = scales;

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.canvas.width = width * devicePixelRatio;
    pen.canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui";
    pen.textAlign = "center";
    const cell = { width: x(1) - x(0), height: y(0) - y(1) };
    const radius = Math.max(columns > 5000 ? 1 : 2, Math.min(4, cell.width / 2.5));
    rows.forEach((cells, row) =>
      cells.forEach((value, column) => {
        if (value === null) return;
        const share = (level(value) - low) / (high - low);
        const own = table.of === "outcome" ? OUTCOME_COLOURS[level(value)] : undefined;
        pen.fillStyle =
          own ?? (isLost(table, value) ? LOST : down ? interpolateYlGnBu(0.1 + 0.8 * share) : DOT);
        if (!down) {
          pen.beginPath();
          pen.arc(x(column), y(level(value)), radius, 0, 2 * Math.PI);
          return pen.fill();
        }
        pen.fillRect(x(column - 0.5), y(row + 0.5), cell.width + 0.5, cell.height + 0.5);
        if (Math.min(cell.width, cell.height) < LABELLED_CELL) return;
        pen.fillStyle = !own && share > 0.55 ? "#fff" : "#111";
        pen.fillText(String(value), x(column), y(row) + 4, cell.width - 2);
      }),
    );
  }, [table, rows, level, low, high, down, x, y, width, height]);

  const point = (row: number, column: number): void => {
    const within = (index: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.round(index)));
    setPointed({ row: within(row, rows.length), column: within(column, columns) });
  };
  const follow = (event: PointerEvent & { currentTarget: Element }): void => {
    const box = event.currentTarget.getBoundingClientRect();
    point(y.invert(event.clientY - box.top), x.invert(event.clientX - box.left));
  };
  const step = (event: KeyboardEvent): void => {
    const move = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] }[
      event.key
    ];
    if (!move) return;
    event.preventDefault();
    point((pointed?.row ?? 0) + (move[0] ?? 0), (pointed?.column ?? 0) + (move[1] ?? 0));
  };

  const ticks = (scale: typeof x, count: number): number[] =>
    scale.ticks(count).filter(Number.isInteger);
  const variable = (axis: Axis | undefined, scale: typeof x): ChartAxis => ({
    title: axis?.name ?? "",
    ticks: ticks(scale, width / (String(axis?.to).length * 12 + 50)).map((tick) => ({
      at: scale(tick),
      label: axis ? coordinate(axis, tick) : "",
    })),
  });
  const levels: ChartAxis = {
    title: table.of,
    ticks: ticks(y, 5).map((tick) => ({
      at: y(tick),
      label: table.of === "outcome" ? (OUTCOMES[tick] ?? "") : rounded(tick),
    })),
  };
  const value = pointed && rows[pointed.row]?.[pointed.column];
  const shown = pointed &&
    across &&
    value !== undefined && {
      x: x(pointed.column),
      y: y(down ? pointed.row : level(value) || 0),
      place: `${down ? `${down.name} = ${coordinate(down, pointed.row)}, ` : ""}${across.name} = ${coordinate(across, pointed.column)}`,
    };
  const size = { width: `${width}px`, height: `${height}px` };
  const present = OUTCOMES.filter((outcome) => rows.some((row) => row.includes(outcome)));

  return (
    <div ref={frame}>
      <div
        class="chart plot"
        style={size}
        tabIndex={0}
        role="application"
        aria-label="Plot of the table. The arrow keys move between its cells."
        onPointerMove={follow}
        onPointerDown={follow}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
        onBlur={() => setPointed(undefined)}
        onKeyDown={step}
      >
        <svg width={width} height={height} aria-hidden="true">
          <Axes
            width={width}
            height={height}
            x={variable(across, x)}
            y={down ? variable(down, y) : levels}
            hasGrid={!down}
          />
        </svg>
        <canvas ref={canvas} style={size} />
        {shown && <span class="ring" style={{ left: `${shown.x}px`, top: `${shown.y}px` }} />}
        {shown && (
          <output
            class={shown.x > width / 2 ? "tooltip before" : "tooltip"}
            style={{ left: `${shown.x}px`, top: `${shown.y}px` }}
          >
            {shown.place}: <b>{value ?? "no position"}</b>
          </output>
        )}
      </div>
      <p class="legend">
        {(table.of === "grundy" ? OUTCOMES.slice(0, 1) : present).map((outcome) => (
          <span>
            <i style={{ background: OUTCOME_COLOURS[OUTCOMES.indexOf(outcome)] }} />
            {WINNERS[outcome]}
          </span>
        ))}
        {down && table.of !== "outcome" && (
          <span>
            {rounded(low)}
            <i
              class="ramp"
              style={{
                background: `linear-gradient(90deg, ${[0.1, 0.3, 0.5, 0.7, 0.9].map((share) => interpolateYlGnBu(share)).join()})`,
              }}
            />
            {rounded(high)}
          </span>
        )}
      </p>
    </div>
  );
}

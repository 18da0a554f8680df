// A table as a scatter of one variable or a heat map of two, with the value under the pointer.

import { scaleLinear } from "d3-scale";

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Axis, Table } from "../engine/types";
import { Axes, type ChartAxis, MARGIN, useWidth } from "../ui/Chart";
import { rounded } from "../ui/numbers";
import { WINNERS } from "../ui/words";
import { OUTCOMES, OUTCOME_COLOURS, RAMP, measured, paintHeatMap, paintScatter } from "./paint";

/** The value of the variable of `axis` at its `index`th cell. */
export function coordinate(axis: Axis, index: number): string {
  return String(BigInt(axis.from) + BigInt(index));
}

export function Plot({ table }: { table: Table }): JSX.Element {
  const [frame, available] = useWidth();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<{ row: number; column: number }>();
  const cells = useMemo(() => measured(table), [table]);
  const { rows, level, low, high, outcomes } = cells;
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
    (down ? paintHeatMap : paintScatter)(pen, cells, x, y);
  }, [cells, down, x, y, width, height]);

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
        {outcomes.map((outcome) => (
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
                background: `linear-gradient(90deg, ${RAMP.join()})`,
              }}
            />
            {rounded(high)}
          </span>
        )}
      </p>
    </div>
  );
}

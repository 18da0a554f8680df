import { scaleLog } from "d3-scale";
import type { JSX } from "preact";

import type { LearningRun } from "../engine/types";
import { Axes, MARGIN, useWidth } from "../ui/Chart";
import { range } from "../ui/numbers";

const HEIGHT = 250;

/** A gap of 0 has no logarithm, so it is drawn here. */
const FLOOR = 1e-16;

export function seriesColour(index: number): string {
  return `var(--series-${index % 7})`;
}

interface Props {
  runs: LearningRun[];
  steps: number;
  /** The step up to which the lines are drawn. */
  step: number;
}

/** Each run's gap against the steps, on logarithmic axes, in a band from its best trial to its worst. */
export function GapChart({ runs, steps, step }: Props): JSX.Element {
  const [frame, width] = useWidth();
  const gaps = runs.flatMap(({ trace }) => trace.flatMap(({ gap, range }) => range ?? gap));
  const low = Math.floor(Math.log10(Math.max(FLOOR, Math.min(...gaps, 0.1))));
  const high = Math.ceil(Math.log10(Math.max(...gaps, 10 ** (low + 1))));
  const x = scaleLog([1, Math.max(steps, 2)], [MARGIN.left, width - MARGIN.right]);
  const y = scaleLog([10 ** low, 10 ** high], [HEIGHT - MARGIN.bottom, MARGIN.top]).clamp(true);
  const powers = (scale: typeof x, from: number, to: number): { at: number; label: string }[] =>
    range(to - from + 1)
      .filter((count) => count % Math.ceil((to - from) / 7) === 0)
      .map((count) => to - count)
      .map((power) => ({
        at: scale(10 ** power),
        label: Math.abs(power) < 3 ? String(10 ** power) : `1e${power}`,
      }));
  const point = (at: number, gap: number): string =>
    `${x(at).toFixed(1)} ${y(Math.max(gap, FLOOR)).toFixed(1)}`;

  return (
    <div ref={frame} class="chart">
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label="The gap of each learner against the steps"
      >
        <Axes
          width={width}
          height={HEIGHT}
          x={{ title: "steps", ticks: powers(x, 0, Math.floor(Math.log10(steps))) }}
          y={{ title: "gap", ticks: powers(y, low, high) }}
        />
        {runs.map(({ trace }, index) => {
          const past = trace.filter((reached) => reached.step <= step);
          const edge = (side: 0 | 1): string[] =>
            past.map((at) => point(at.step, at.range?.[side] ?? at.gap));
          return (
            past.length > 0 && (
              <g class="series" style={{ color: seriesColour(index) }}>
                <path class="band" d={`M${[...edge(0), ...edge(1).reverse()].join("L")}z`} />
                <path d={`M${past.map((at) => point(at.step, at.gap)).join("L")}`} />
              </g>
            )
          );
        })}
      </svg>
    </div>
  );
}

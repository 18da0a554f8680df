import type { JSX } from "preact";

import { clipped } from "../ui/words";

interface Props {
  title: string;
  colour: string;
  /** The names of the three actions. */
  corners: string[];
  path: number[][];
  /** The strategy at the end, once that is reached. */
  last?: number[];
  /** The step from which the path was too long to record. */
  cutAt?: number | null;
}

/** The point of a mixed strategy. Each corner of the triangle is one action. */
function place([first = 0, second = 0, third = 0]: number[]): [number, number] {
  return [100 * first + 15 * second + 185 * third, 20 * first + 167 * (second + third)];
}

/** The path of one player's strategy, on the triangle of all mixtures of three actions. */
export function Simplex({ title, colour, corners, path, last, cutAt }: Props): JSX.Element {
  const points = path.map(place);
  const head = last ? place(last) : points.at(-1);
  const [top, left, right] = corners.map((name) => clipped(name, 12));
  return (
    <figure style={{ color: colour }}>
      <svg viewBox="0 0 200 186" role="img" aria-label={`The path of ${title}`}>
        <path class="triangle" d="M100 20 L15 167 H185z" />
        <text x={100} y={13} text-anchor="middle">
          {top}
        </text>
        <text x={10} y={182}>
          {left}
        </text>
        <text x={190} y={182} text-anchor="end">
          {right}
        </text>
        {points.length > 0 && (
          <path
            class="trail"
            d={`M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`}
          />
        )}
        {head && <circle cx={head[0]} cy={head[1]} r={4} />}
      </svg>
      <figcaption>
        {title}
        {cutAt && <small>drawn to step {cutAt.toLocaleString("en")}</small>}
      </figcaption>
    </figure>
  );
}

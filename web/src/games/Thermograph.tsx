import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";

import type { Player, Walls } from "../engine/types";
import { Axes, MARGIN, useWidth } from "../ui/Chart";
import { toNumber } from "../ui/numbers";
import { capitalised } from "../ui/words";

const HEIGHT = 260;

/** As is the custom, scores that are good for Left lie to the left. */
export function Thermograph({ walls }: { walls: Walls }): JSX.Element {
  const [frame, width] = useWidth();
  const corners = [...walls.left, ...walls.right];
  const stops = corners.map(([, stop]) => toNumber(stop));
  const top = 1.3 * Math.max(...corners.map(([tax]) => toNumber(tax)));
  const room = (Math.max(...stops) - Math.min(...stops)) / 8;
  const x = scaleLinear(
    [Math.max(...stops) + room, Math.min(...stops) - room],
    [MARGIN.left, width - MARGIN.right],
  );
  const y = scaleLinear([0, top], [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const ticks = (scale: typeof x): { at: number; label: string }[] =>
    scale.ticks(5).map((tick) => ({ at: scale(tick), label: String(tick) }));

  const wall = (player: Player): JSX.Element => {
    const points = walls[player].map(
      ([tax, stop]) => [x(toNumber(stop)), y(toNumber(tax))] as const,
    );
    const [foot = [0, 0]] = points;
    return (
      <g class={`wall ${player}`}>
        <path d={`M${points.join("L")}V${y(top)}`} />
        {walls[player].map(([tax, stop], at) => (
          <circle cx={points[at]?.[0]} cy={points[at]?.[1]} r={4}>
            <title>{`tax ${tax}, score ${stop}`}</title>
          </circle>
        ))}
        <text
          x={foot[0] + (player === "left" ? -8 : 8)}
          y={foot[1] - 8}
          text-anchor={player === "left" ? "end" : "start"}
        >
          {capitalised(player)}
        </text>
      </g>
    );
  };
  return (
    <div ref={frame} class="chart">
      <svg width={width} height={HEIGHT} role="img" aria-label="The walls of the thermograph">
        <Axes
          width={width}
          height={HEIGHT}
          x={{ title: "score", ticks: ticks(x) }}
          y={{ title: "tax", ticks: ticks(y) }}
        />
        {wall("right")}
        {wall("left")}
      </svg>
    </div>
  );
}

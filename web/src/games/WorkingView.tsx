// The steps of an explanation.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { GraphPosition, Working } from "../engine/types";
import { Digraph } from "../ui/Digraph";
import { clipped } from "../ui/words";

/** The most characters of a position in a graph, and the width of one. */
const LABEL = { length: 26, width: 7.3 };

function GameGraph({ positions }: { positions: GraphPosition[] }): JSX.Element {
  const [pointed, setPointed] = useState<number>();
  // What all positions begin with says nothing about any of them, unless they are short.
  const isLong = positions.some(({ position }) => position.length > LABEL.length);
  const labels = positions.map(({ position }) =>
    clipped(isLong ? position.replace(/\b\w+(\[.*?\])?\(/g, "(") : position, LABEL.length),
  );
  const box = {
    width: Math.max(...labels.map((label) => label.length)) * LABEL.width + 44,
    height: 28,
  };
  const isWinning = (to: number): boolean => positions[to]?.outcome === "P";
  return (
    <>
      <div class="scroll">
        <Digraph
          label="Every position of the game"
          count={positions.length}
          edges={positions.flatMap(({ options }, from) =>
            options.map((to): [number, number] => [from, to]),
          )}
          box={box}
          edgeClass={([from, to]) =>
            `${isWinning(to) ? "winning" : ""} ${pointed === undefined ? "" : from === pointed ? "strong" : "faint"}`
          }
          vertex={(index) => {
            const { position, outcome, grundy } = positions[index] ?? {};
            return (
              <g
                class={`node outcome-${outcome}`}
                onPointerEnter={() => setPointed(index)}
                onPointerLeave={() => setPointed(undefined)}
              >
                <title>{`${position}: ${outcome}${grundy === undefined ? "" : `, Grundy value ${grundy}`}`}</title>
                <rect x={-box.width / 2} y={-14} width={box.width} height={28} rx={8} />
                <text class="mark" x={10 - box.width / 2} y={4}>
                  {outcome}
                </text>
                <text x={30 - box.width / 2} y={4}>
                  {labels[index]}
                </text>
              </g>
            );
          }}
        />
      </div>
      <p class="quiet">
        Green arrows lead to positions that the opponent loses. Point at a position to see only its
        moves.
      </p>
    </>
  );
}

function Step({ step }: { step: Working }): JSX.Element {
  if (step.kind === "graph") return <GameGraph positions={step.positions} />;
  if (step.kind !== "table")
    return step.kind === "heading" ? <h3>{step.text}</h3> : <p>{step.text}</p>;
  const row = (cells: string[], isMarked = false): JSX.Element => (
    <tr class={isMarked ? "chosen" : ""}>
      {cells.map((cell) => (
        <td>{cell}</td>
      ))}
    </tr>
  );
  return (
    <div class="scroll">
      <table class="calculation">
        <thead>
          <tr>
            {step.columns.map((column) => (
              <th>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{step.rows.map((cells, index) => row(cells, step.marked.includes(index)))}</tbody>
        <tfoot>{step.totals.map((cells) => row(cells))}</tfoot>
      </table>
    </div>
  );
}

export function WorkingView({ working }: { working: Working[] }): JSX.Element {
  return (
    <>
      {working.map((step) => (
        <Step step={step} />
      ))}
    </>
  );
}

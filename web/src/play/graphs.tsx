// Games on graphs: tokens that follow arrows, and vertices that are painted.

import {
  type SimulationNodeDatum,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
} from "d3-force";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Network, Player } from "../engine/types";
import { Digraph } from "../ui/Digraph";
import { clipped } from "../ui/words";
import type { SpotAt } from "./Pictures";

const RADIUS = 17;

interface TokenProps {
  network: Network;
  /** The vertex of each token. */
  tokens: (number | undefined)[];
  at: SpotAt;
}

export function TokenGraph({ network, tokens, at }: TokenProps): JSX.Element {
  const names = network.vertices.map((name) => clipped(name, 10));
  const width = Math.max(2 * RADIUS, ...names.map((name) => 8 * name.length + 16));
  return (
    <Digraph
      label="A graph with tokens"
      count={names.length}
      edges={network.edges}
      box={{ width, height: 2 * RADIUS }}
      edgeClass={([from]) => (tokens.includes(from) ? "strong" : "")}
      vertex={(vertex) => {
        const held = tokens.filter((token) => token === vertex).length;
        return (
          <g {...at("vertex", vertex)}>
            <rect x={-width / 2} y={-RADIUS} width={width} height={2 * RADIUS} rx={RADIUS} />
            <text y={4}>{names[vertex]}</text>
            {held > 0 && (
              <g class="token" transform={`translate(${width / 2 - 2} ${3 - RADIUS})`}>
                <circle r={9} />
                <text y={4}>{held > 1 && held}</text>
              </g>
            )}
          </g>
        );
      }}
    />
  );
}

/** A place for each vertex, by springs. The same graph always gets the same places. */
function springLayout({ vertices, edges }: Network): { x: number; y: number }[] {
  const nodes: SimulationNodeDatum[] = vertices.map(() => ({}));
  forceSimulation(nodes)
    .force("edges", forceLink(edges.map(([source, target]) => ({ source, target }))).distance(55))
    .force("apart", forceManyBody().strength(-380))
    .force("x", forceX().strength(0.04))
    .force("y", forceY().strength(0.09))
    .stop()
    .tick(300);
  return nodes.map(({ x = 0, y = 0 }) => ({ x, y }));
}

interface PaintedProps {
  network: Network;
  colours: (Player | null)[];
  at: SpotAt;
}

export function PaintedGraph({ network, colours, at }: PaintedProps): JSX.Element {
  const points = useMemo(() => springLayout(network), [network]);
  const span = (values: number[]): [number, number] => [
    Math.min(0, ...values) - 2 * RADIUS,
    Math.max(0, ...values) - Math.min(0, ...values) + 4 * RADIUS,
  ];
  const [left, width] = span(points.map(({ x }) => x));
  const [top, height] = span(points.map(({ y }) => y));
  return (
    <svg
      class="network"
      viewBox={`${left} ${top} ${width} ${height}`}
      width={width}
      role="img"
      aria-label="A graph to paint"
    >
      {network.edges.map(([a, b]) => (
        <line
          class="link"
          x1={points[a]?.x}
          y1={points[a]?.y}
          x2={points[b]?.x}
          y2={points[b]?.y}
        />
      ))}
      {points.map(({ x, y }, vertex) => (
        <g {...at(`vertex ${colours[vertex] ?? ""}`, vertex)} transform={`translate(${x} ${y})`}>
          <rect x={-RADIUS} y={-RADIUS} width={2 * RADIUS} height={2 * RADIUS} rx={RADIUS} />
          <text y={4}>{clipped(network.vertices[vertex] ?? "", 4)}</text>
        </g>
      ))}
    </svg>
  );
}

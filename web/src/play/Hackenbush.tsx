import type { JSX } from "preact";

import type { Drawing } from "../engine/types";
import type { SpotAt } from "./Pictures";

const SPACING = 68;

interface Point {
  x: number;
  y: number;
}

/**
 * Stands a breadth-first tree of the drawing on the ground, with each leaf in a column of its
 * own. It gives each vertex's column and height, and the edges of the tree.
 */
function treeLayout({ network, ground }: Drawing): { points: Point[]; stems: Set<number> } {
  const children = new Map(ground.map((vertex): [number, number[]] => [vertex, []]));
  const stems = new Set<number>();
  // A map visits the entries that are added on the way.
  for (const [vertex, above] of children) {
    network.edges.forEach(([a, b], edge) => {
      const other = a === vertex ? b : a;
      if ((a !== vertex && b !== vertex) || children.has(other)) return;
      children.set(other, []);
      above.push(other);
      stems.add(edge);
    });
  }
  const points: Point[] = [];
  let leaves = 0;
  const place = (vertex: number, y: number): number => {
    const above = (children.get(vertex) ?? []).map((child) => place(child, y + 1));
    const x = above.length > 0 ? (Math.min(...above) + Math.max(...above)) / 2 : leaves++;
    points[vertex] = { x, y };
    return x;
  };
  ground.forEach((vertex) => place(vertex, 0));
  return { points, stems };
}

export function Hackenbush({ drawing, at }: { drawing: Drawing; at: SpotAt }): JSX.Element {
  const { network, owners, standing, ground } = drawing;
  const { points: cells, stems } = treeLayout(drawing);
  const width = (Math.max(0, ...cells.flatMap(({ x }) => x)) + 2) * SPACING;
  const floor = (Math.max(0, ...cells.flatMap(({ y }) => y)) + 0.9) * SPACING;
  const point = (vertex: number): Point => {
    const { x, y } = cells[vertex] ?? { x: 0, y: 0 };
    return { x: (x + 1) * SPACING, y: floor - y * SPACING };
  };

  const path = (edge: number): string => {
    const ends = network.edges[edge] ?? [0, 0];
    const [a, b] = [point(Math.min(...ends)), point(Math.max(...ends))];
    const earlier = network.edges
      .slice(0, edge)
      .filter(
        (other) =>
          Math.min(...other) === Math.min(...ends) && Math.max(...other) === Math.max(...ends),
      ).length;
    if (ends[0] === ends[1]) {
      // Loops fan out like petals.
      const angle = -Math.PI / 2 + (earlier % 2 === 0 ? -1 : 1) * Math.ceil(earlier / 2) * 1.1;
      const handle = (turn: number): string =>
        `${60 * Math.cos(angle + turn)} ${60 * Math.sin(angle + turn)}`;
      return `M${a.x} ${a.y} c${handle(-0.6)} ${handle(0.6)} 0 0`;
    }
    // Repeated edges bow out to alternate sides, and a level edge arches over its neighbours.
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const arch =
      a.y === b.y && !stems.has(edge) && (length > 1.5 * SPACING || a.y === floor) ? 40 : 0;
    const bow = (earlier % 2 === 0 ? 1 : -1) * Math.ceil(earlier / 2) * 38;
    const control = {
      x: (a.x + b.x) / 2 + (bow * (a.y - b.y)) / length,
      y: (a.y + b.y) / 2 + (bow * (b.x - a.x)) / length - arch,
    };
    return `M${a.x} ${a.y} Q${control.x} ${control.y} ${b.x} ${b.y}`;
  };

  const vertices = new Set([...ground, ...standing.flatMap((edge) => network.edges[edge] ?? [])]);
  return (
    <svg
      class="network"
      viewBox={`0 0 ${width} ${floor + 24}`}
      width={width}
      role="img"
      aria-label="A Hackenbush drawing"
    >
      <line class="ground" x1={8} x2={width - 8} y1={floor} y2={floor} />
      {standing.map((edge) => (
        <g {...at(`branch ${owners[edge] ?? "green"}`, edge)}>
          <path class="halo" d={path(edge)} />
          <path d={path(edge)} />
        </g>
      ))}
      {[...vertices].map((vertex) => (
        <g class="joint" transform={`translate(${point(vertex).x} ${point(vertex).y})`}>
          <circle r={4.5} />
          <text x={9} y={15}>
            {network.vertices[vertex]}
          </text>
        </g>
      ))}
    </svg>
  );
}

// A directed graph in layers, so that most arrows point down.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

import { range } from "./numbers";

type Edge = [number, number];

interface Point {
  x: number;
  y: number;
}

/** The vertices of each layer. A vertex is below all that lead to it, except along a cycle. */
function layers(count: number, edges: Edge[]): number[][] {
  const followers = (from: number): number[] => edges.filter(([a]) => a === from).map(([, b]) => b);
  const seen = new Set<number>();
  const order: number[] = [];
  const visit = (vertex: number): void => {
    if (seen.has(vertex)) return;
    seen.add(vertex);
    followers(vertex).forEach(visit);
    order.unshift(vertex);
  };
  range(count).forEach(visit);
  const depths = new Map<number, number>();
  for (const vertex of order) {
    const above = edges.filter(([, to]) => to === vertex).map(([from]) => depths.get(from) ?? -1);
    depths.set(vertex, Math.max(-1, ...above) + 1);
  }
  const depthCount = Math.max(...depths.values()) + 1;
  return range(depthCount).map((depth) => range(count).filter((at) => depths.get(at) === depth));
}

interface Props {
  label: string;
  count: number;
  edges: Edge[];
  /** The size of a vertex. */
  box: { width: number; height: number };
  vertex: (index: number) => ComponentChildren;
  edgeClass: (edge: Edge) => string;
}

export function Digraph({ label, count, edges, box, vertex, edgeClass }: Props): JSX.Element {
  const id = useId();
  const rows = layers(count, edges);
  const cell = { width: box.width + 26, height: box.height + (rows.length > 10 ? 20 : 34) };
  const bendRoom = Math.min(cell.width, 24 * rows.length);
  const width = Math.max(...rows.map((row) => row.length)) * cell.width + 2 * bendRoom;
  const height = rows.length * cell.height;
  const points: Point[] = [];
  rows.forEach((row, depth) =>
    row.forEach((at, place) => {
      const x = width / 2 + (place - (row.length - 1) / 2) * cell.width;
      points[at] = { x, y: (depth + 0.5) * cell.height };
    }),
  );

  /** Where the line from the middle of a vertex to `towards` leaves its box. */
  const border = (centre: Point, towards: Point): string => {
    const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
    const share = Math.min((box.width / 2 + 3) / Math.abs(dx), (box.height / 2 + 3) / Math.abs(dy));
    return `${centre.x + dx * share} ${centre.y + dy * share}`;
  };
  const path = ([from, to]: Edge): string => {
    const [a, b] = [points[from], points[to]];
    if (!a || !b) return "";
    if (a === b) return `M${a.x + box.width / 2} ${a.y - 6} c30 -16 30 28 3 12`;
    // An arrow that skips a layer or goes back bends round what lies between.
    const span = Math.round((b.y - a.y) / cell.height);
    const isUpright = Math.abs(a.x - b.x) < cell.width;
    const side = a.x + b.x === width ? (span % 2 === 0 ? 1 : -1) : Math.sign(a.x + b.x - width);
    const reach = Math.min(box.width + 14 * Math.abs(span), 2 * bendRoom + box.width);
    const bend = span === 1 ? 0 : side * (span === -1 ? 36 : isUpright ? reach : 20);
    const control = { x: (a.x + b.x) / 2 + bend, y: (a.y + b.y) / 2 };
    return `M${border(a, control)} Q${control.x} ${control.y} ${border(b, control)}`;
  };

  return (
    <svg
      class="digraph"
      role="group"
      aria-label={label}
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      style={{ minWidth: `${0.6 * width}px` }}
    >
      <marker
        id={id}
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="9"
        markerHeight="9"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0.5 L8 4 L0 7.5z" class="arrowhead" />
      </marker>
      {edges.map((edge) => (
        <path class={`arrow ${edgeClass(edge)}`} d={path(edge)} marker-end={`url(#${id})`} />
      ))}
      {points.map(({ x, y }, index) => (
        <g transform={`translate(${x} ${y})`}>{vertex(index)}</g>
      ))}
    </svg>
  );
}

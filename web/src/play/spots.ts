// Which things in a picture a move is made by. A spot is one thing to click: a stone, a cell, a
// coin, an edge or a vertex. They are found by comparing the pictures before and after the move.

import type { Drawing, Integer, Move, Part, Picture, Position } from "../engine/types";
import { range } from "../ui/words";

/** The most stones of a heap or a step that are drawn one by one. */
export const DRAWN_STONES = 60;

export function isDrawn(stones: Integer): stones is number {
  return typeof stones === "number" && stones <= DRAWN_STONES;
}

/** One way to make a move by clicking. */
export interface Gesture {
  move: Move;
  /** What is clicked. */
  spots: string[];
  /** What the move takes away or changes. */
  affected: string[];
}

type Shape = Omit<Gesture, "move">;

/** The name of a spot of the `part`th part. Tokens of one game share their graph. */
export function spot(part: Part, index: number, ...place: number[]): string {
  return [part.picture.token ? `game ${part.game}` : index, ...place].join(":");
}

type Name = (...place: number[]) => string;

function between(low: number, high: number): number[] {
  return range(high - low).map((step) => low + step);
}

/** Stones leave from the ends of heaps, so a click on a stone takes it and all after it. */
function fromEnds(before: Integer[], after: Integer[], name: Name): Shape[] {
  const shape: Shape = { spots: [], affected: [] };
  for (const [heap, old] of before.entries()) {
    const left = after[heap] ?? 0;
    if (BigInt(left) >= BigInt(old)) continue;
    if (!isDrawn(old)) return [];
    shape.spots.push(name(heap, +left));
    shape.affected.push(...between(+left, old).map((stone) => name(heap, stone)));
  }
  return [shape];
}

/** In a row that can split, the stones that go are clicked, or else the first one after the cut. */
function fromRow(stones: number, left: number[], name: Name): Shape[] {
  const taken = stones - left.reduce((sum, heap) => sum + heap, 0);
  return [...new Set([left[0] ?? 0, left.length > 1 ? (left.at(-1) ?? 0) : 0])].map((first) => {
    const spots = between(first, first + Math.max(taken, 1)).map((stone) => name(0, stone));
    return { spots, affected: taken > 0 ? spots : between(first, stones).map((at) => name(0, at)) };
  });
}

/** The cells that differ. A row of coins loses the tails at its end. */
function changedCells(before: string[], after: string[], name: Name): Shape[] {
  const spots = before.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === (after[y]?.[x] ?? "T") ? [] : [name(y, x)])),
  );
  return [{ spots, affected: spots }];
}

/** Of the edges that go, the one that is cut is the one that touches what still stands. */
function cutEdge({ network, ground, standing }: Drawing, left: number[], name: Name): Shape[] {
  const ends = (edge: number): number[] => network.edges[edge] ?? [];
  const grounded = new Set([...ground, ...left.flatMap(ends)]);
  const gone = standing.filter((edge) => !left.includes(edge));
  const cut = gone.filter((edge) => ends(edge).some((end) => grounded.has(end)));
  return [{ spots: cut.map((edge) => name(edge)), affected: gone.map((edge) => name(edge)) }];
}

function shapes(before: Picture, after: Picture[], splits: boolean, name: Name): Shape[] {
  const [only] = after;
  const single = (at: number): Shape[] => [{ spots: [name(at)], affected: [name(at)] }];
  if (before.heaps) {
    const left = after.flatMap((picture) => picture.heaps ?? []);
    const [stones = 0] = before.heaps;
    if (!splits) return fromEnds(before.heaps, left, name);
    return isDrawn(stones) && left.length <= 2 ? fromRow(stones, left.map(Number), name) : [];
  }
  if (before.stairs && only?.stairs) return fromEnds(before.stairs, only.stairs, name);
  if (before.board && only?.board) return changedCells(before.board, only.board, name);
  if (before.coins) return changedCells(before.coins, only?.coins ?? [], name);
  if (before.hackenbush) return cutEdge(before.hackenbush, only?.hackenbush?.standing ?? [], name);
  if (only?.token) return single(only.token.at);
  if (before.painted && only?.painted) {
    const old = before.painted.colours;
    return single(only.painted.colours.findIndex((colour, vertex) => colour !== old[vertex]));
  }
  return [];
}

/** Every way to make a move of `position` by clicking. */
export function gestures({ parts, moves }: Position): Gesture[] {
  const splitting = new Set(
    moves.filter(({ after }) => after.length > 1).map(({ part }) => parts[part]?.game),
  );
  return moves.flatMap((move) => {
    const part = parts[move.part];
    if (!part) return [];
    const name: Name = (...place) => spot(part, move.part, ...place);
    return shapes(part.picture, move.after, splitting.has(part.game), name)
      .filter(({ spots }) => spots.length > 0)
      .map((shape) => ({ move, ...shape }));
  });
}

/** The gestures that have all the `selected` spots. */
export function fitting(all: Gesture[], selected: string[]): Gesture[] {
  return all.filter(({ spots }) => selected.every((chosen) => spots.includes(chosen)));
}

/**
 * What a click on `clicked` does: it makes a move once only one fits, and else changes the
 * selection. A second click on a spot makes the move that has just the selected spots.
 */
export function afterClick(all: Gesture[], selected: string[], clicked: string): Move | string[] {
  if (selected.includes(clicked)) {
    const exact = fitting(all, selected).find(({ spots }) => spots.length === selected.length);
    return exact?.move ?? selected.filter((other) => other !== clicked);
  }
  const chosen =
    fitting(all, [...selected, clicked]).length > 0 ? [...selected, clicked] : [clicked];
  const [first, ...others] = fitting(all, chosen);
  if (!first) return [];
  return others.every(({ move }) => move === first.move) ? first.move : chosen;
}

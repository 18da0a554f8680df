// Which things in a picture a move is made by. A spot is one thing to click: a stone, a cell, a
// coin, an edge or a vertex. They are found by comparing the pictures before and after the move.

import type { Drawing, Integer, Move, Part, Picture, Position } from "../engine/types";
import { range } from "../ui/numbers";

/** The most stones of a heap or a step that are drawn one by one. */
const DRAWN_STONES = 60;

export function isDrawn(stones: Integer): stones is number {
  return typeof stones === "number" && stones <= DRAWN_STONES;
}

/** One way to make a move by clicking. */
export interface Gesture {
  move: Move;
  /** What is clicked, in the order in which a player would. */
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

/** A move that takes from the middle of a row is made on the stones that go. */
function fromRow(stones: number, left: number[], name: Name): Shape[] {
  const taken = stones - total(left);
  return [...new Set([left[0] ?? 0, left.length > 1 ? (left.at(-1) ?? 0) : 0])].map((first) => {
    // A split that takes nothing is made on the gap between two stones.
    const places = taken > 0 ? between(first, first + taken) : [first - 0.5];
    const spots = places.map((place) => name(0, place));
    return { spots, affected: spots };
  });
}

function total(heaps: Integer[]): number {
  return heaps.reduce<number>((sum, heap) => sum + Number(heap), 0);
}

function heapsOf(pictures: Picture[]): Integer[] {
  return pictures.flatMap((picture) => picture.heaps ?? []);
}

/**
 * The cells that differ: first those that a piece leaves, then those that one reaches, and then the
 * rest. A row of coins loses the tails at its end.
 */
function changedCells(before: string[], after: string[], name: Name): Shape[] {
  const isPiece = (mark: string): boolean => /\w/.test(mark);
  const changes = before.flatMap((row, y) =>
    [...row].flatMap((old, x) => {
      const now = after[y]?.[x] ?? "T";
      return old === now ? [] : { spot: name(y, x), turn: isPiece(now) ? 1 : isPiece(old) ? 0 : 2 };
    }),
  );
  const spots = changes.toSorted((a, b) => a.turn - b.turn).map((change) => change.spot);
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

function shapes(before: Picture, after: Picture[], isRow: boolean, name: Name): Shape[] {
  const [only] = after;

  if (before.heaps) {
    const left = heapsOf(after);
    const [stones = 0] = before.heaps;
    if (!isRow && after.length <= 1) return fromEnds(before.heaps, left, name);
    return isDrawn(stones) && left.length <= 2 ? fromRow(stones, left.map(Number), name) : [];
  }
  if (before.stairs && only?.stairs) return fromEnds(before.stairs, only.stairs, name);
  if (before.board && only?.board) return changedCells(before.board, only.board, name);
  if (before.coins) return changedCells(before.coins, only?.coins ?? [], name);
  if (before.hackenbush) return cutEdge(before.hackenbush, only?.hackenbush?.standing ?? [], name);
  if (before.token && only?.token) {
    const spots = [...new Set([name(before.token.at), name(only.token.at)])];
    return [{ spots, affected: spots }];
  }
  if (before.painted && only?.painted) {
    const old = before.painted.colours;
    const spots = [
      name(only.painted.colours.findIndex((colour, vertex) => colour !== old[vertex])),
    ];
    return [{ spots, affected: spots }];
  }
  return [];
}

/** Every way to make a move of `position` by clicking. */
export function gestures({ parts, moves }: Position): Gesture[] {
  // A game's heaps are rows if a move can take from the middle of one, as in Kayles.
  const fromMiddle = ({ part, after }: Move): boolean =>
    after.length > 1 && total(heapsOf(after)) < total(parts[part]?.picture.heaps ?? []);
  const rows = new Set(moves.filter(fromMiddle).map(({ part }) => parts[part]?.game));
  return moves.flatMap((move) => {
    const part = parts[move.part];
    if (!part) return [];
    const name: Name = (...place) => spot(part, move.part, ...place);
    return shapes(part.picture, move.after, rows.has(part.game), name)
      .filter(({ spots }) => spots.length > 0)
      .map((shape) => ({ move, ...shape }));
  });
}

/** The gestures that have all the `selected` spots. */
export function fitting(all: Gesture[], selected: string[]): Gesture[] {
  return all.filter(({ spots }) => selected.every((chosen) => spots.includes(chosen)));
}

/** The move of `gestures`, if they all make the same one. */
function onlyMove([first, ...others]: Gesture[]): Move | undefined {
  return others.every(({ move }) => move === first?.move) ? first?.move : undefined;
}

/**
 * What a click on `clicked` does: it makes a move once only one fits, and else changes the
 * selection. A second click on a spot makes the move that has just the selected spots, if
 * there is only one.
 */
export function afterClick(all: Gesture[], selected: string[], clicked: string): Move | string[] {
  if (selected.includes(clicked)) {
    const exact = fitting(all, selected).filter(({ spots }) => spots.length === selected.length);
    return exact.length > 0
      ? (onlyMove(exact) ?? selected)
      : selected.filter((other) => other !== clicked);
  }
  const chosen =
    fitting(all, [...selected, clicked]).length > 0 ? [...selected, clicked] : [clicked];
  const fits = fitting(all, chosen);
  // Between moves on the same spots, such as an amazon's move and her arrow, the order decides.
  const isComplete = fits.every(({ spots }) => spots.length === chosen.length);
  const inOrder = fits.filter(({ spots }) => isComplete && spots.join() === chosen.join());
  return onlyMove(fits) ?? onlyMove(inOrder) ?? (fits.length > 0 ? chosen : []);
}

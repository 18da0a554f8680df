// What the engine answers. Most of it is the command's JSON, which docs/commands.md describes.

/** An integer. One that a JavaScript number would round is a string of its digits. */
export type Integer = number | string;
export type Outcome = "N" | "P" | "L" | "R" | "D";
export type Fate = "win" | "loss" | "draw";
export type Player = "left" | "right";

export interface Problem {
  kind: "input" | "limit";
  message: string;
  help?: string | null;
  conjecture?: string | null;
  /** All of it, as the command prints it. */
  text?: string;
  /** The setting in which `place` is, unless that is the source. */
  origin?: string | null;
  place?: { line: number; column: number; width: number } | null;
}

export interface Outline {
  variables: string[];
  is_game: boolean;
}

export interface BuiltinGame {
  name: string;
  notation: string;
  rules: string;
  example: string;
}

export interface GraphPosition {
  position: string;
  outcome: Outcome;
  grundy?: Integer;
  options: number[];
}

export type Working =
  | { kind: "heading" | "text"; text: string }
  | { kind: "table"; columns: string[]; rows: string[][]; totals: string[][]; marked: number[] }
  | { kind: "graph"; positions: GraphPosition[] };

/** For each wall, the tax and the stop at each of its corners, as fractions. */
export type Walls = Record<Player, [string, string][]>;

export interface Answer {
  position: string;
  outcome: Outcome;
  value?: string;
  grundy?: Integer;
  genus?: string;
  left_first?: Fate;
  right_first?: Fate;
  score?: Integer;
  left_score?: Integer;
  right_score?: Integer;
  mean?: string;
  temperature?: string;
  atomic_weight?: string;
  thermograph?: Walls;
  proved: boolean;
  method: string;
  more_moves: boolean;
  moves: { player: Player | "first"; text: string; to?: string; gain?: Integer }[];
  working?: Working[];
}

export type Cell = Integer | null;

export interface Axis {
  name: string;
  from: Integer;
  to: Integer;
}

export interface Table {
  axes: Axis[];
  of: "grundy" | "value" | "outcome" | "number" | "score" | "temperature" | "mean";
  /** Lists within lists, one level for each axis. */
  values: Cell | Cell[] | Cell[][];
  proved?: false;
}

export interface Survey {
  computed: Integer;
  pattern: {
    text: string;
    proved: boolean;
    proof?: string;
    evidence?: string;
    explanation?: string;
    period?: Integer;
    preperiod?: Integer;
    saltus?: Integer;
  } | null;
  first_losing?: Integer[][];
  shortest_losing?: string[];
}

export interface Count {
  counts: Partial<Record<Outcome, string>>;
  proved: boolean;
  method: string;
}

/** A player's probabilities: one list, or in a tree one for each information set. */
export type Strategy<T> = T[] | T[][];

export interface Equilibria {
  method: string;
  complete: boolean;
  continuum?: boolean;
  convex_sets?: number[][];
  value?: number;
  infosets?: { label: string; actions: string[] }[][];
  equilibria: {
    strategies: Strategy<number>[];
    payoffs: number[];
    gap: number;
    exact?: Strategy<string>[];
    exact_payoffs?: string[];
  }[];
}

export interface LearningRun {
  label: string;
  settings: { strength?: number };
  strategies: Strategy<number>[];
  trace: { step: number; gap: number; range?: [number, number] }[];
}

export interface Comparison {
  runs: LearningRun[];
  steps: number;
  trials: number;
  skipped: string[];
}

/** The strategies that the players with three actions went through in one run. */
export interface Paths {
  players: [number, number[][]][];
  steps: number[][];
  cut_at: number | null;
}

export interface GameOutline {
  players: { name: string | null; actions: number; labels: string[] | null }[];
  /** In a small matrix game, the one or two payoffs of each cell. */
  cells: string[][][] | null;
  read: string[];
}

export type CodeLanguage = "cpp" | "python" | "rust";

/** What the engine gives beside the command's output. */
export interface Extras {
  problem?: Problem;
  game?: GameOutline;
  code?: Record<CodeLanguage, string | null>;
  learned?: { paths: Paths[]; warnings: string[] };
  stderr?: string;
}

/** Either an answer or a problem, and any extras. */
export type Reply<T> = Extras & { answer?: T };

export interface Network {
  vertices: string[];
  edges: [number, number][];
}

export interface Drawing {
  network: Network;
  ground: number[];
  owners: (Player | null)[];
  standing: number[];
}

/** At most one of the fields is there. */
export interface Picture {
  heaps?: Integer[];
  stairs?: Integer[];
  board?: string[];
  coins?: string[];
  hackenbush?: Drawing;
  token?: { network: Network; at: number };
  painted?: { network: Network; colours: (Player | null)[] };
}

export interface Part {
  game: number;
  name: string;
  notation: string;
  negated: boolean;
  picture: Picture;
}

export interface Move {
  /** What makes the move again. */
  words: string;
  label: string;
  part: number;
  after: Picture[];
}

export interface Position {
  position: string;
  parts: Part[];
  partizan: boolean;
  mover: Player;
  points: Record<Player, string> | null;
  /** How the game has gone for the mover, once it is over. */
  result: Fate | null;
  moves: Move[];
  more_moves: boolean;
}

export interface Advice {
  best: Move;
  fate: Fate;
  lead: string | null;
  proved: boolean;
}

export interface Start {
  source: string;
  misere: boolean;
  conjecture: boolean;
  right_starts: boolean;
}

/** A command, less the word `outplay`. Without `--json` its answer is text. It may read a text, or a file in base 64. */
export interface Command {
  words: string[];
  stdin?: { name: string; text: string } | { name: string; base64: string };
}

export type Request =
  | { command: Command }
  | { outline: string }
  | { play: { start: Start; moves: string[]; question: "position" | "winning" | "advice" } };

export interface Progress {
  unit: string;
  done: number;
  total?: number;
}

/** A worker must be replaced after a crash, or once it holds much memory, which it cannot give back. */
export type WorkerMessage =
  { progress: Progress } | { reply: Reply<unknown>; mustBeReplaced: boolean };

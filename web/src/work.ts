// Everything that a user has typed or chosen, and how the address holds it.

/** The version of the address's format. An address that names none has this one. */
const VERSION = "1";

/** Each setting of a combinatorial game, with its value where the address leaves it out. */
export const GAME_DEFAULTS = {
  source: "",
  /** For a source with variables: `table`, `formula` or `count`. */
  view: "table",
  misere: "",
  conjecture: "",
  /** The moves of the game against the engine, one on each line. */
  moves: "",
  side: "left",
  first: "you",
  from: "0",
  to: "40",
  of: "value",
  like: "",
  where: "",
  /** How far the search for a formula goes. */
  reach: "",
  /** The bounds of a count. */
  low: "0",
  high: "1000",
  sum: "",
  copies: "",
  mod: "",
};

/** The same for a game with payoffs. */
export const PAYOFF_DEFAULTS = {
  learn: "",
  /** A name, a matrix on one line, or a table on several. */
  game: "0 -1 2; 1 0 -1; -2 1 0",
  /** The name of a file that takes the place of `game`, and its bytes in base 64. */
  file: "",
  data: "",
  /** Flags that say how to read a table, such as `no-header`, between spaces. */
  layout: "",
  all: "",
  algorithm: "apmd,omwu,mwu",
  noise: "0",
  strength: "",
  steps: "1e4",
  trials: "1",
  divergence: "",
  rate: "",
  interval: "",
};

/** `page` is `payoffs` for the equilibria. A switch is on if it is not empty. */
const DEFAULTS = { page: "", ...GAME_DEFAULTS, ...PAYOFF_DEFAULTS };

export type Work = typeof DEFAULTS;
export type Change = (change: Partial<Work>) => void;

/** What a user who comes with no link sees. */
const WELCOME: Work = {
  ...DEFAULTS,
  source: `# Three heaps of stones. A move takes any
# number from one heap. The last mover wins.
nim(3, 4, 5)
`,
};

/** The most characters of a file that go in the address. Browsers refuse much more. */
export const LINKED_DATA = 500_000;

const KEYS = Object.keys(DEFAULTS) as (keyof Work)[];

/** An `&` in a source that was typed into the address does not begin a setting. */
const SEPARATOR = new RegExp(`&(?=(?:v|${KEYS.join("|")})=)`);

/** Percent-decodes `text`. A `%` that begins no escape is the operator, and `+` is a sum. */
function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const bytes = Uint8Array.from(escapes.slice(1).split("%"), (hex) => parseInt(hex, 16));
    return new TextDecoder().decode(bytes);
  });
}

function settings(hash: string): Map<string, string> {
  const pairs = hash.replace(/^#/, "").split(SEPARATOR);
  return new Map(
    pairs.map((pair) => [pair.split("=", 1)[0] ?? "", decoded(pair.slice(pair.indexOf("=") + 1))]),
  );
}

/** Whether a later release of the page wrote `hash`. */
export function isFromLaterRelease(hash: string): boolean {
  return (settings(hash).get("v") ?? VERSION) !== VERSION;
}

export function fromHash(hash: string): Work {
  const given = [...settings(hash)].filter(([key]) => Object.hasOwn(DEFAULTS, key));
  return { ...WELCOME, ...Object.fromEntries(given) };
}

export function toHash(work: Work): string {
  const isWritten = (key: keyof Work): boolean =>
    (key === "source" || work[key] !== DEFAULTS[key]) &&
    (key !== "data" || work.data.length <= LINKED_DATA);
  // Chat programs end a link at a bracket or a quote.
  const encoded = (text: string): string =>
    encodeURIComponent(text.toWellFormed()).replace(
      /[()'*!]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  const pairs = KEYS.filter(isWritten).map((key) => `${key}=${encoded(work[key])}`);
  return `#${pairs.join("&")}&v=${VERSION}`;
}

/** For a setting of `work`, the properties that make a control show and change it. */
export function binder(
  work: Work,
  change: Change,
): (key: keyof Work) => { value: string; onChange: (value: string) => void } {
  return (key) => ({ value: work[key], onChange: (value) => change({ [key]: value }) });
}

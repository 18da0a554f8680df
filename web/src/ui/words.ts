// Outcomes, numbers and messages as the page words them.

import type { Integer, Outcome } from "../engine/types";

export const WINNERS: Record<Outcome, string> = {
  N: "The first player wins",
  P: "The second player wins",
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  D: "A draw",
};

/** A message of the engine's, with a capital and a full stop. */
export function sentence(message: string): string {
  return (
    message.replace(/^[a-z]+ /, (word) => capitalised(word)) + (/[.?]$/.test(message) ? "" : ".")
  );
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** The number nearest to an integer or a fraction such as `-3/4`. Other text gives NaN. */
export function toNumber(exact: Integer): number {
  const [top, bottom = "1"] = String(exact).split("/");
  return Number(top) / Number(bottom);
}

/** `number` to four digits. */
export function rounded(number: number): string {
  const isPlain = number === 0 || (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e6);
  return isPlain ? String(+number.toPrecision(4)) : number.toExponential(1);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

// Outcomes and messages as the page words them.

import type { Outcome } from "../engine/types";

export const WINNERS: Record<Outcome, string> = {
  N: "The first player wins",
  P: "The second player wins",
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  D: "A draw",
};

/** A message of the engine's, with a full stop, and with a capital unless it begins with a variable. */
export function sentence(message: string): string {
  return (
    message.replace(/^(a|[a-z]{2,}) (?!would run)/, (word) => capitalised(word)) +
    (/[.?]$/.test(message) ? "" : ".")
  );
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

import type { JSX } from "preact";

/** How an answer is known, with a warning if it rests on a conjecture. */
export function Method({ of }: { of: { proved: boolean; method: string } }): JSX.Element {
  return (
    <p class="quiet">
      {!of.proved && <b class="doubt">Not proved. </b>}
      Method: {of.method}
    </p>
  );
}

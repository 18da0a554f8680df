// How many positions have each outcome.

import type { JSX } from "preact";

import type { Count, Outcome } from "../engine/types";
import { Field } from "../ui/controls";
import { WINNERS } from "../ui/words";
import { type Change, type Work, binder } from "../work";
import { Method } from "./Method";

export function CountForm({ work, change }: { work: Work; change: Change }): JSX.Element {
  const setting = binder(work, change);
  return (
    <div class="row wrap">
      <Field label="From" {...setting("low")} />
      <Field label="To" {...setting("high")} />
      <Field label="Only where" hint="a <= b" isWide {...setting("where")} />
      <Field label="Add up" hint="1" {...setting("sum")} />
      <Field label="Copies" hint="1" {...setting("copies")} />
      <Field label="Modulo" hint="10**9+7" {...setting("mod")} />
    </div>
  );
}

interface Props {
  count: Count;
  /** Whether an expression was added up, in place of 1. */
  isSum: boolean;
  /** Whether the counts are remainders. */
  isReduced: boolean;
}

export function Counts({ count, isSum, isReduced }: Props): JSX.Element {
  const hasShares = !isSum && !isReduced;
  const counts = Object.entries(count.counts) as [Outcome, string][];
  const total = counts.reduce((sum, [, digits]) => sum + BigInt(digits), 0n);
  const percent = (digits: string): number =>
    Number((BigInt(digits) * 100_000n) / (total || 1n)) / 1000;
  return (
    <section class="card stack" aria-label="Counts">
      <h2>{isSum ? "Sums" : "Positions"} by outcome</h2>
      {counts.map(([outcome, digits]) => (
        <div class={`count outcome-${outcome}`}>
          <div class="row">
            <span class="badge">{outcome}</span>
            <span class="grow">{WINNERS[outcome]}</span>
            {hasShares && <span class="quiet">{percent(digits)}%</span>}
          </div>
          <code>{digits}</code>
          {hasShares && (
            <span class="bar">
              <i style={{ width: `${percent(digits)}%` }} />
            </span>
          )}
        </div>
      ))}
      <Method of={count} />
    </section>
  );
}

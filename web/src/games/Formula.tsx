// The formula behind a family of positions, with its proof or evidence and its code.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { CodeLanguage, Extras, Survey } from "../engine/types";
import { Snippet } from "../ui/Copy";
import { Field, Segments } from "../ui/controls";
import { sentence } from "../ui/words";
import { type Change, type Work, binder } from "../work";

export function FormulaForm({ work, change }: { work: Work; change: Change }): JSX.Element {
  const setting = binder(work, change);
  return (
    <div class="row wrap">
      <Field label="Look up to" hint="automatic" {...setting("reach")} />
      <Field label="A list or string, like" hint="a = [3, 1, 4]" isWide {...setting("like")} />
      <Field label="Only where" hint="n > 0" isWide {...setting("where")} />
    </div>
  );
}

export function Formula({ survey, code }: { survey: Survey; code: Extras["code"] }): JSX.Element {
  const [language, setLanguage] = useState("cpp");
  const { pattern } = survey;
  if (!pattern) {
    const points = survey.first_losing?.map((point) =>
      point.length > 1 ? `(${point.join(", ")})` : point,
    );
    const losing = points ?? survey.shortest_losing ?? [];
    return (
      <section class="card stack" aria-label="Formula">
        <h2>No formula was found</h2>
        <p>The search went as far as {survey.computed}. The table may still show you something.</p>
        {losing.length > 0 && (
          <p>
            The first lost positions are <code>{losing.join(", ")}</code>.
          </p>
        )}
      </section>
    );
  }
  const text = code?.[language as CodeLanguage];
  return (
    <>
      <section class="card stack" aria-label="Formula">
        <div class="row">
          <h2 class="grow">Formula</h2>
          <span class={pattern.proved ? "badge outcome-N" : "badge outcome-P"}>
            {pattern.proved ? "Proved" : "Conjecture, not proved"}
          </span>
        </div>
        <pre class="formula">{pattern.text}</pre>
        {pattern.period && (
          <p>
            The period is {pattern.period}, from {pattern.preperiod} on.
            {!!pattern.saltus && ` Each period adds ${pattern.saltus} to the values.`}
          </p>
        )}
        <p>
          <b>{pattern.proved ? "Proof. " : "Evidence. "}</b>
          {sentence(pattern.proof ?? pattern.evidence ?? "")}
        </p>
        {pattern.explanation && <pre class="quiet wrapped">{pattern.explanation}</pre>}
      </section>
      {text && (
        <section class="card stack" aria-label="Code">
          <div class="row">
            <h2 class="grow">Code</h2>
            <Segments
              label="Language"
              value={language}
              options={{ cpp: "C++", python: "Python", rust: "Rust" }}
              onChange={setLanguage}
            />
          </div>
          <Snippet text={text} label="Copy code" />
        </section>
      )}
    </>
  );
}

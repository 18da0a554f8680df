// Combinatorial games: the editor, and what the engine says of its source.

import type { JSX } from "preact";

import { Editor } from "../editor/Editor";
import { analyst } from "../engine/client";
import { commands, shellLine } from "../engine/commands";
import type { Answer, BuiltinGame, Count, Outline, Problem, Survey, Table } from "../engine/types";
import { type Job, useJob } from "../engine/useJob";
import { Snippet } from "../ui/Copy";
import { Result, Running } from "../ui/Result";
import { Check, Segments } from "../ui/controls";
import { clipped } from "../ui/words";
import type { Change, Work } from "../work";
import { CountForm, Counts } from "./Counts";
import { Formula, FormulaForm } from "./Formula";
import { Help } from "./Help";
import { Solution } from "./Solution";
import { TableForm, TableView } from "./TableView";

/** How long typing must pause before the engine is asked. */
const PAUSE_MS = 150;

const VIEWS = { table: "Table", formula: "Formula", count: "Count" };
type View = keyof typeof VIEWS | "solve";

interface Props {
  work: Work;
  change: Change;
  open: Change;
  games: BuiltinGame[];
}

export function GamesPage({ work, change, open, games }: Props): JSX.Element {
  const isEmpty = work.source.replace(/#.*/g, "").trim() === "";
  const outline = useJob<Outline | null>(
    analyst,
    isEmpty ? null : { outline: work.source },
    PAUSE_MS,
  );
  const familyView = Object.hasOwn(VIEWS, work.view) ? (work.view as View) : "table";
  const view = outline.latest?.answer?.variables.length ? familyView : "solve";
  const command = commands[view](work);

  // Each view has a job of its own, so that none is shown another's answer.
  const request = (own: View): { command: typeof command } | null =>
    outline.reply && view === own ? { command } : null;
  const solved = useJob<Answer>(analyst, request("solve"));
  const table = useJob<Table>(analyst, request("table"), PAUSE_MS);
  const formula = useJob<Survey>(analyst, request("formula"), PAUSE_MS);
  const count = useJob<Count>(analyst, request("count"), PAUSE_MS);
  const job = { solve: solved, table, formula, count }[view];
  // `2 + 3` is both a game and an integer, and is shown as the integer. `1/2 + 1/2` is the game 1.
  const mayBeExpression = !!solved.reply && outline.reply?.answer?.is_game === false;
  const evaluated = useJob<string>(
    analyst,
    mayBeExpression ? { command: commands.eval(work) } : null,
  );
  const printed = evaluated.reply?.answer;
  const value =
    solved.reply?.problem || solved.reply?.answer?.value === printed ? printed : undefined;

  const pending = <T,>(own: Job<T>): Job<T> =>
    outline.reply ? own : { ...outline, reply: undefined, latest: outline.latest && own.latest };
  /** A change that ends the game in progress. The browser's Back button brings that game back. */
  const restart: Change = (changed) =>
    work.moves ? open({ ...changed, moves: "" }) : change(changed);
  const remedies = (problem: Problem): JSX.Element | null =>
    problem.conjecture ? (
      <button type="button" class="primary" onClick={() => change({ conjecture: "1" })}>
        Allow the conjecture
      </button>
    ) : problem.message.startsWith("cannot read ") ? (
      <p>
        This page has no files. Paste the numbers into the source, as in nim(3, 4, 5), or use the
        command.
      </p>
    ) : null;

  return (
    <main>
      <section class="input" aria-label="Input">
        <Editor
          source={work.source}
          problem={value ? undefined : job.reply?.problem}
          games={games}
          onChange={(source) => restart({ source })}
        />
        <div class="row wrap options">
          <Check
            label="Misère: the last mover loses"
            value={!!work.misere}
            onChange={(on) => restart({ misere: on ? "1" : "" })}
          />
          <Check
            label="Allow conjectures"
            value={!!work.conjecture}
            onChange={(on) => change({ conjecture: on ? "1" : "" })}
          />
        </div>
      </section>
      <section class="output stack" aria-label="Answer">
        {isEmpty ? (
          <p class="card quiet">Type a position, or open one of the examples.</p>
        ) : value ? (
          <div class="card">
            <h2>Value</h2>
            <pre class="formula">{clipped(value, 20_000)}</pre>
          </div>
        ) : view === "solve" ? (
          <>
            <Running job={evaluated} />
            <Result job={pending(solved)} remedies={remedies}>
              {(answer) => (
                <Solution answer={answer} isCurrent={!!solved.reply} work={work} change={change} />
              )}
            </Result>
          </>
        ) : (
          <>
            <div class="card stack">
              <Segments
                label="View"
                value={view}
                options={VIEWS}
                onChange={(view) => change({ view })}
              />
              {view === "table" && <TableForm work={work} change={change} />}
              {view === "formula" && <FormulaForm work={work} change={change} />}
              {view === "count" && <CountForm work={work} change={change} />}
            </div>
            {view === "table" && (
              <Result job={pending(table)} remedies={remedies}>
                {(answer, { stderr }) => <TableView table={answer} note={stderr} />}
              </Result>
            )}
            {view === "formula" && (
              <Result job={pending(formula)}>
                {(answer, { code }) => <Formula survey={answer} code={code} />}
              </Result>
            )}
            {view === "count" && (
              <Result job={pending(count)} remedies={remedies}>
                {(answer) => <Counts count={answer} isSum={!!work.sum} isReduced={!!work.mod} />}
              </Result>
            )}
          </>
        )}
      </section>
      <aside class="stack" aria-label="Help">
        <Help source={work.source} games={games} />
        {!isEmpty && (
          <details>
            <summary>The same as a command</summary>
            <Snippet text={shellLine(value ? commands.eval(work) : command)} label="Copy command" />
          </details>
        )}
      </aside>
    </main>
  );
}

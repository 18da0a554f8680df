// Games with payoffs: the grid, a name or a file, and its equilibria or its learners.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { analyst } from "../engine/client";
import { commands, shellLine } from "../engine/commands";
import type { Comparison, Equilibria, Problem } from "../engine/types";
import { useJob } from "../engine/useJob";
import { Snippet } from "../ui/Copy";
import { Result } from "../ui/Result";
import { Check, Segments } from "../ui/controls";
import { type Change, LINKED_DATA, type Work } from "../work";
import { EquilibriaView } from "./EquilibriaView";
import { LearnForm } from "./LearnForm";
import { Learners } from "./Learners";
import { PayoffGrid } from "./PayoffGrid";
import { type Grid, fromOutline, fromText, toText } from "./grid";

const PAUSE_MS = 120;

const NAMES = [
  "rps",
  "biased_rps",
  "random[2, 10]",
  "blotto[5, 5, 3]",
  "cournot[3]",
  "kuhn_poker",
  "leduc_poker",
];

/** What each flag that settles a doubt about a table says. */
const READINGS: Record<string, string> = {
  header: "The first row is a header",
  "no-header": "The first row is payoffs",
  index: "The first column is labels",
  "no-index": "The first column is payoffs",
  totals: "Leave out the totals",
  "no-totals": "There are no totals",
  bimatrix: "These are two players' payoffs",
  "no-bimatrix": "This is one matrix",
};

interface Props {
  work: Work;
  change: Change;
  open: Change;
  openFile: (file?: File) => void;
}

export function EquilibriaPage({ work, change, open, openFile }: Props): JSX.Element {
  const isLearning = !!work.learn;
  const isMissing = work.file ? !work.data : !work.game.trim();
  const command = isLearning ? commands.learn(work) : commands.nash(work);
  const solved = useJob<Equilibria>(
    analyst,
    isLearning || isMissing ? null : { command },
    PAUSE_MS,
  );
  const learned = useJob<Comparison>(
    analyst,
    isLearning && !isMissing ? { command } : null,
    PAUSE_MS,
  );
  const job = isLearning ? learned : solved;
  const outline = job.latest?.game;
  const grid = (work.file ? undefined : fromText(work.game)) ?? (outline && fromOutline(outline));
  const chooser = useRef<HTMLInputElement>(null);

  const typed = (game: string, layout = ""): Partial<Work> => ({
    game,
    layout,
    file: "",
    data: "",
  });
  const ofGrid = (edited: Grid): Partial<Work> => typed(toText(edited), "no-totals");
  // What was said about how to read a table still holds after one keystroke.
  const edit = (text: string): void =>
    change(typed(text, Math.abs(text.length - work.game.length) <= 1 ? work.layout : ""));
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trim()) || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    open(typed(text));
  };
  const remedies = ({ help, message }: Problem): JSX.Element => (
    <div class="row wrap">
      {Object.entries(READINGS)
        .filter(([flag]) => `${message} ${help}`.includes(`--${flag}`))
        .map(([flag, words]) => (
          <button type="button" onClick={() => change({ layout: `${work.layout} ${flag}`.trim() })}>
            {words}
          </button>
        ))}
    </div>
  );

  return (
    <main onPaste={paste}>
      <section class="input padded stack" aria-label="Input">
        <h2>Payoffs</h2>
        {grid && (
          <PayoffGrid
            grid={grid}
            onType={(edited) => change(ofGrid(edited))}
            onReshape={(edited) => open(ofGrid(edited))}
          />
        )}
        <label class="field full">
          <span>
            {grid
              ? "Or paste from a spreadsheet, or type a matrix or a name"
              : "Paste from a spreadsheet, or type a matrix or a name"}
          </span>
          <textarea
            rows={work.game.includes("\n") && !work.file ? 4 : 1}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            placeholder={work.file ? `The file ${work.file} is open` : "0 -1; 1 0"}
            value={work.file ? "" : work.game}
            onInput={(event) => edit(event.currentTarget.value)}
          />
        </label>
        <div class="row wrap chips">
          {NAMES.map((name) => (
            <button
              type="button"
              aria-pressed={!work.file && work.game === name}
              onClick={() => open(typed(name))}
            >
              {name}
            </button>
          ))}
        </div>
        <button type="button" class="drop" onClick={() => chooser.current?.click()}>
          Drop a file here, or choose one: CSV, TSV, JSON, .npy, .nfg or .efg
        </button>
        <input
          type="file"
          hidden
          ref={chooser}
          onChange={({ currentTarget: input }) => {
            openFile(input.files?.[0]);
            input.value = "";
          }}
        />
        {job.reply?.game?.read.map((account) => (
          <p class="quiet">Read {account}.</p>
        ))}
        {work.data.length > LINKED_DATA && (
          <p class="doubt">
            This file is too large for a link. It stays in this tab, also after a reload.
          </p>
        )}
      </section>
      <section class="output stack" aria-label="Answer">
        <div class="card stack">
          <div class="row wrap">
            <span class="grow">
              <Segments
                label="View"
                value={isLearning ? "learn" : "solve"}
                options={{ solve: "Solve", learn: "Watch learners" }}
                onChange={(view) => change({ learn: view === "learn" ? "1" : "" })}
              />
            </span>
            {!isLearning && (
              <Check
                label="List every equilibrium"
                value={!!work.all}
                onChange={(on) => change({ all: on ? "1" : "" })}
              />
            )}
          </div>
          {isLearning && (
            <LearnForm work={work} change={change} runs={learned.latest?.answer?.runs ?? []} />
          )}
        </div>
        {isMissing ? (
          <p class="card quiet">
            {work.file
              ? `The file ${work.file} is empty, or was too large for the link. Drop it on this page.`
              : "Type or paste a game."}
          </p>
        ) : isLearning ? (
          <Result job={learned} remedies={remedies}>
            {(comparison, reply) => <Learners comparison={comparison} extras={reply} />}
          </Result>
        ) : (
          <Result job={solved} remedies={remedies}>
            {(found, reply) => <EquilibriaView found={found} game={reply.game} />}
          </Result>
        )}
      </section>
      <aside aria-label="Help">
        <details>
          <summary>The same as a command</summary>
          <Snippet text={shellLine(command)} label="Copy command" />
        </details>
      </aside>
    </main>
  );
}

// What stands in the place of an answer: progress, a way to stop, or why there is none.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { shellLine } from "../engine/commands";
import type { Problem, Reply } from "../engine/types";
import { type Job, STALE_MS } from "../engine/useJob";
import { Snippet } from "./Copy";
import { sentence } from "./words";

/** After this long, the page offers the command. */
const SLOW_MS = 5000;

/** Whether `job` has been running for `ms`. */
function useHasRun(job: Job<unknown>, ms: number): boolean {
  const [lasted, setLasted] = useState<unknown>();
  useEffect(() => {
    const timer = job.isRunning ? setTimeout(() => setLasted(job.request), ms) : undefined;
    return () => clearTimeout(timer);
  }, [job.isRunning, job.request, ms]);
  return job.isRunning && lasted === job.request;
}

function CommandOffer({ job, words }: { job: Job<unknown>; words: string }): JSX.Element | null {
  if (!job.request || !("command" in job.request)) return null;
  return (
    <>
      <p class="quiet">{words}</p>
      <Snippet text={shellLine(job.request.command)} label="Copy command" />
    </>
  );
}

/** The progress of `job` with its Stop button, or that it was stopped. */
export function Running({ job }: { job: Job<unknown> }): JSX.Element | null {
  const isShown = useHasRun(job, STALE_MS);
  const isSlow = useHasRun(job, SLOW_MS);
  if (!isShown && !job.isStopped) return null;
  const { unit, done, total } = job.progress ?? {};
  const counted = [done, total].flatMap((count) => count?.toLocaleString("en") ?? []).join(" of ");
  return (
    <div class="card running">
      <div class="row">
        <span class="grow">{job.isStopped ? "Stopped." : `Working… ${counted} ${unit ?? ""}`}</span>
        <button type="button" onClick={job.isStopped ? job.restart : job.stop}>
          {job.isStopped ? "Run again" : "Stop"}
        </button>
      </div>
      {isShown && <progress aria-label="Progress" {...(total && { value: done, max: total })} />}
      {(isSlow || job.isStopped) && (
        <CommandOffer job={job} words="The command is faster than this page:" />
      )}
    </div>
  );
}

interface ProblemProps {
  job: Job<unknown>;
  problem: Problem;
  /** Buttons that mend it. */
  children?: ComponentChildren;
}

export function ProblemCard({ job, problem, children }: ProblemProps): JSX.Element {
  const isLimit = problem.kind === "limit";
  const title = problem.conjecture ? "Only a conjecture answers this" : "Too large for this page";
  const excerpt = problem.text?.split("\n").filter((line, at) => at > 0 && !/^help: /.test(line));
  return (
    <div class={isLimit ? "card problem limit" : "card problem"} role="alert">
      {isLimit && <h2>{title}</h2>}
      <p>{sentence(problem.message)}</p>
      {!!excerpt?.length && <pre>{excerpt.join("\n")}</pre>}
      {problem.help && <p class="quiet">{sentence(problem.help)}</p>}
      {children}
      {isLimit && (
        <CommandOffer job={job} words="The command has more speed and memory, and takes flags:" />
      )}
    </div>
  );
}

interface ResultProps<T> {
  job: Job<T>;
  remedies?: (problem: Problem) => ComponentChildren;
  children: (answer: T, reply: Reply<T>) => ComponentChildren;
}

/** The answer of `job`, or what stands in its place. */
export function Result<T>({ job, remedies, children }: ResultProps<T>): JSX.Element {
  const reply = job.isStopped ? undefined : job.latest;
  return (
    <>
      <Running job={job} />
      <div class="stack" aria-busy={job.isRunning}>
        {reply?.problem && (
          <ProblemCard job={job} problem={reply.problem}>
            {remedies?.(reply.problem)}
          </ProblemCard>
        )}
        {reply?.answer !== undefined && children(reply.answer, reply)}
      </div>
    </>
  );
}

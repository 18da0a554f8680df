// A game against the engine. The moves so far are in the address.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { opponent } from "../engine/client";
import type { Advice, Move, Player, Position, Request } from "../engine/types";
import { useJob } from "../engine/useJob";
import { ProblemCard, Running } from "../ui/Result";
import { Check, Select } from "../ui/controls";
import { clipped, sentence } from "../ui/words";
import type { Change, Work } from "../work";
import { Turn } from "./Turn";

/** How long the engine waits before it replies, so that the user's own move can be seen. */
const REPLY_MS = 500;

function other(player: Player): Player {
  return player === "left" ? "right" : "left";
}

function status({ result, mover, points }: Position, human: Player): string {
  const score = points ? ` You have ${points[human]}, and the engine ${points[other(human)]}.` : "";
  if (!result) return (mover === human ? "Your move." : "The engine is thinking…") + score;
  if (result === "draw") return `A draw.${score}`;
  return ((result === "win") === (mover === human) ? "You win!" : "The engine wins.") + score;
}

function hintInWords({ best, fate, lead, proved }: Advice): string {
  const prospects = {
    win: "You can win",
    draw: "You can keep a draw",
    loss: "Every move loses. The hardest to answer",
  };
  const prospect =
    lead === null ? prospects[fate] : `With best play you end with a lead of ${lead}`;
  return `${prospect}: ${clipped(best.label, 200)}${proved ? "" : " (by a conjecture)"}.`;
}

interface Props {
  work: Work;
  change: Change;
  isEnabled: boolean;
}

export function Play({ work, change, isEnabled }: Props): JSX.Element {
  const moves = work.moves ? work.moves.split("\n") : [];
  const human: Player = work.side === "right" ? "right" : "left";
  const engineStarts = work.first === "engine";
  const start = {
    source: work.source,
    misere: !!work.misere,
    conjecture: !!work.conjecture,
    right_starts: (engineStarts ? other(human) : human) === "right",
  };
  const about = (question: "position" | "winning" | "advice", made = moves): Request => ({
    play: { start, moves: made, question },
  });

  const current = useJob<Position>(opponent, isEnabled ? about("position") : null);
  const position = current.reply?.answer;
  const isOpen = position?.mover === human && !position.result;
  const isEnginesTurn = position?.mover === other(human) && !position.result;
  const [marks, setMarks] = useState(true);
  const [asked, setAsked] = useState<{ position?: Position; typed?: string }>({});
  const wantsHint = isOpen && asked.position === position && asked.typed === undefined;
  const typed = isOpen && asked.position === position ? asked.typed : undefined;

  const winning = useJob<Move[]>(opponent, isOpen && marks ? about("winning") : null);
  const advice = useJob<Advice>(opponent, isEnginesTurn || wantsHint ? about("advice") : null);
  const tried = useJob<Position>(opponent, typed ? about("position", [...moves, typed]) : null);

  const card = useRef<HTMLElement>(null);
  const listHadFocus = useRef(false);
  const play = (words: string): void => {
    listHadFocus.current = !!document.activeElement?.matches(".list :focus-visible");
    change({ moves: [...moves, words].join("\n") });
  };
  const reply = isEnginesTurn ? advice.reply?.answer?.best.words : undefined;
  const accepted = tried.reply?.answer && typed;
  useEffect(() => {
    const words = reply ?? accepted;
    if (!words) return;
    const made = (): void => change({ moves: work.moves ? `${work.moves}\n${words}` : words });
    const timer = setTimeout(made, reply ? REPLY_MS : 0);
    return () => clearTimeout(timer);
  }, [reply, accepted, work.moves, change]);
  // Whoever plays by keyboard stays in the list, which is emptied between turns.
  useEffect(() => {
    if (!isOpen || !listHadFocus.current || document.activeElement !== document.body) return;
    card.current?.querySelector<HTMLElement>(".list button")?.focus({ preventScroll: true });
  }, [isOpen, position]);

  const isHumans = (index: number): boolean => (index % 2 === 0) !== engineStarts;
  const lastOwn = moves.findLastIndex((_, index) => isHumans(index));
  const shown = current.latest?.answer;
  const hint = wantsHint ? advice.reply?.answer : undefined;
  const failed = [current, advice].find((job) => job.reply?.problem);
  const jobs = [current, winning, advice, tried];
  const isProse = /^[a-z]+ [^(]*$/i.test(typed ?? "");
  const refusal = isProse
    ? `no listed move has those words. Type the position after your move, in place of ${clipped(shown?.position ?? "", 80)}`
    : tried.reply?.problem?.message;

  return (
    <section class="card play stack" aria-label="Play" ref={card}>
      <div class="row wrap">
        <h2 class={`grow ${position?.result ? "over" : ""}`} aria-live="polite">
          {shown ? status(shown, human) : "Play"}
        </h2>
        <div class="row">
          <button type="button" aria-disabled={!isOpen} onClick={() => setAsked({ position })}>
            Hint
          </button>
          <button
            type="button"
            aria-disabled={lastOwn < 0}
            onClick={() => lastOwn >= 0 && change({ moves: moves.slice(0, lastOwn).join("\n") })}
          >
            Undo
          </button>
          <button
            type="button"
            aria-disabled={moves.length === 0}
            onClick={() => change({ moves: "" })}
          >
            Restart
          </button>
        </div>
      </div>
      {shown && (
        <Turn
          position={shown}
          isOpen={isOpen}
          winning={winning.reply?.answer ?? []}
          hinted={hint?.best}
          play={play}
          tryTyped={(text) => setAsked({ position, typed: text })}
        />
      )}
      {hint && (
        <p class="hint" role="status">
          {hintInWords(hint)}
        </p>
      )}
      {refusal && (
        <p class="hint refusal" role="alert">
          {sentence(refusal)}
        </p>
      )}
      <Running
        job={jobs.find((job) => job.isRunning) ?? jobs.find((job) => job.isStopped) ?? current}
      />
      {failed?.reply?.problem && <ProblemCard job={failed} problem={failed.reply.problem} />}
      {moves.length > 0 && (
        <ol class="log" aria-label="Moves so far" aria-live="polite">
          {moves.map((words, index) => (
            <li>
              <b>{isHumans(index) ? "You" : "Engine"}</b> {clipped(words, 120)}
            </li>
          ))}
        </ol>
      )}
      <div class="row wrap settings">
        <Select
          label="First move"
          value={work.first}
          options={{ you: "You", engine: "Engine" }}
          onChange={(first) => change({ first, moves: "" })}
        />
        {(shown?.partizan || work.side === "right") && (
          <Select
            label="You are"
            value={human}
            options={{ left: "Left (blue)", right: "Right (red)" }}
            onChange={(side) => change({ side, moves: "" })}
          />
        )}
        <Check label="Mark winning moves" value={marks} onChange={setMarks} />
      </div>
    </section>
  );
}

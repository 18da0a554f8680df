// One position: who wins it, a game against the engine, and why.

import type { JSX } from "preact";

import { analyst } from "../engine/client";
import { commands } from "../engine/commands";
import type { Answer } from "../engine/types";
import { useJob } from "../engine/useJob";
import { Play } from "../play/Play";
import { Result } from "../ui/Result";
import { toNumber } from "../ui/numbers";
import { WINNERS, capitalised, clipped } from "../ui/words";
import type { Change, Work } from "../work";
import { Method } from "./Method";
import { Thermograph } from "./Thermograph";
import { WorkingView } from "./WorkingView";

/** The outcome D covers every game that is drawn for at least one starter. */
function headline({ outcome, left_first, right_first }: Answer): string {
  if (outcome !== "D" || !left_first || !right_first || left_first === right_first)
    return WINNERS[outcome];
  const verbs = { win: "wins", loss: "loses", draw: "draws" };
  return `Left ${verbs[left_first]} by starting, and Right ${verbs[right_first]} by starting`;
}

function isHot({ temperature = "0" }: Answer): boolean {
  return toNumber(temperature) > 0;
}

function Verdict({ answer }: { answer: Answer }): JSX.Element {
  const facts = Object.entries({
    Value: answer.value,
    "Grundy value": answer.grundy,
    Genus: answer.genus,
    "First player's lead": answer.score,
    "Left's lead if Left starts": answer.left_score,
    "Left's lead if Right starts": answer.right_score,
    Mean: isHot(answer) ? answer.mean : undefined,
    Temperature: isHot(answer) ? answer.temperature : undefined,
  }).filter(([, value]) => value !== undefined);
  const firstMoves = answer.moves.filter(
    (move, at) => move.player !== answer.moves[at - 1]?.player,
  );
  return (
    <div class="card verdict" role="status">
      <span class={`badge large outcome-${answer.outcome}`}>{answer.outcome}</span>
      <div class="grow">
        <h2>{headline(answer)}</h2>
        {firstMoves.map(({ player, text, to, gain }) => (
          <p>
            {gain === undefined ? "Winning move" : "Best move"}
            {player === "first" ? ": " : ` for ${capitalised(player)}: `}
            {clipped(text, 200)}
            {to && !text.endsWith(to) && <code class="to">{clipped(to, 90)}</code>}
          </p>
        ))}
        <Method of={answer} />
      </div>
      <dl class="facts">
        {facts.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{clipped(String(value), 400)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Props {
  answer: Answer;
  /** False while the answer is still that of an earlier source. */
  isCurrent: boolean;
  work: Work;
  change: Change;
}

export function Solution({ answer, isCurrent, work, change }: Props): JSX.Element {
  // The explanation can take much longer than the answer, as the genus does.
  const explained = useJob<Answer>(analyst, isCurrent ? { command: commands.explain(work) } : null);
  return (
    <>
      <Verdict answer={{ ...answer, genus: explained.reply?.answer?.genus }} />
      <Play work={work} change={change} isEnabled={isCurrent} />
      <Result job={explained}>
        {({ working = [] }) => (
          <section class="card working" aria-label="Why">
            <h2>Why</h2>
            {work.moves && <p class="quiet">This is about the position in the editor.</p>}
            <WorkingView working={working} />
          </section>
        )}
      </Result>
      {answer.thermograph && isHot(answer) && (
        <section class="card" aria-label="Thermograph">
          <h2>Thermograph</h2>
          <p class="quiet">
            Each wall is the score that its player gets by starting, if every move is taxed. The
            walls meet at the temperature, above the mean.
          </p>
          <Thermograph walls={answer.thermograph} />
        </section>
      )}
    </>
  );
}

// Learners side by side: their gaps and their paths, played step by step.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Comparison, Extras } from "../engine/types";
import { Slider } from "../ui/controls";
import { rounded } from "../ui/numbers";

import { playerName } from "./EquilibriaView";
import { GapChart, seriesColour } from "./GapChart";
import { Simplex } from "./Simplex";

/** How long a whole run takes to play. */
const PLAY_MS = 5000;

interface Playback {
  /** How far it has come, from 0 to 1. */
  share: number;
  isPlaying: boolean;
}

export function Learners({
  comparison,
  extras,
}: {
  comparison: Comparison;
  extras: Extras;
}): JSX.Element {
  const [{ share, isPlaying }, setPlayback] = useState<Playback>(() => {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return { share: +isStill, isPlaying: !isStill };
  });
  useEffect(() => {
    if (!isPlaying) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function advance(now) {
      const gained = Math.max(0, now - before) / PLAY_MS;
      before = now;
      setPlayback((old) => ({
        share: Math.min(1, old.share + gained),
        isPlaying: old.share + gained < 1,
      }));
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying]);

  const { runs, steps, trials, skipped } = comparison;
  const step = Math.round(steps ** share);
  const paths = extras.learned?.paths ?? [];
  const players = paths[0]?.players.map(([player]) => player) ?? [];
  const [chosen, setChosen] = useState(0);
  const shown = Math.min(chosen, players.length - 1);
  const player = players[shown];

  return (
    <section class="card stack" aria-label="Learners">
      <div class="row">
        <button
          type="button"
          class="primary playback"
          onClick={() => setPlayback({ share: share < 1 ? share : 0, isPlaying: !isPlaying })}
        >
          {isPlaying ? "Pause" : share < 1 ? "Play" : "Replay"}
        </button>
        <Slider
          label="Step"
          min={0}
          max={1}
          step={0.005}
          value={share}
          shown={step.toLocaleString("en")}
          onChange={(share) => setPlayback({ share, isPlaying: false })}
        />
      </div>
      <p class="legend">
        {runs.map(({ label, trace }, index) => {
          const gap = trace.findLast((point) => point.step <= step)?.gap;
          const hasDiverged = (trace.at(-1)?.step ?? 0) < step;
          return (
            <span>
              <i style={{ background: seriesColour(index) }} />
              {label} <code>{hasDiverged || gap === undefined ? "diverged" : rounded(gap)}</code>
            </span>
          );
        })}
      </p>
      <GapChart runs={runs} steps={steps} step={step} />
      <p class="quiet">
        The gap is what the players could gain by changing their strategies. It is 0 at an
        equilibrium.
        {trials > 1 && ` Each line is the mean of ${trials} trials.`}
      </p>
      {player !== undefined && (
        <>
          <div class="row wrap chips">
            <h3 class="grow">Paths on the simplex</h3>
            {players.slice(0, 8).map((other, at) => (
              <button type="button" aria-pressed={at === shown} onClick={() => setChosen(at)}>
                {playerName(extras.game, other)}
              </button>
            ))}
          </div>
          <div class="triangles">
            {runs.map((run, index) => (
              <Simplex
                title={run.label}
                colour={seriesColour(index)}
                corners={extras.game?.players[player]?.labels ?? ["1", "2", "3"]}
                path={(paths[index]?.players[shown]?.[1] ?? []).filter(
                  (_, at) => (paths[index]?.steps[shown]?.[at] ?? 0) <= step,
                )}
                last={step === steps ? (run.strategies[player] as number[]) : undefined}
                cutAt={paths[index]?.cut_at}
              />
            ))}
          </div>
        </>
      )}
      {skipped.map((reason) => (
        <p class="quiet">Skipped, since {reason}.</p>
      ))}
      {extras.learned?.warnings.map((warning) => (
        <p class="quiet">Note: {warning}.</p>
      ))}
    </section>
  );
}

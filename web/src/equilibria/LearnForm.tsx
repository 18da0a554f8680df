import type { JSX } from "preact";

import { hasSlingshot } from "../engine/commands";
import type { LearningRun } from "../engine/types";
import { Field, Select, Slider } from "../ui/controls";
import { rounded } from "../ui/numbers";
import { type Change, type Work, binder } from "../work";

const ALGORITHMS = {
  apmd: "Adaptively Perturbed Mirror Descent",
  omwu: "Optimistic multiplicative weights",
  ogd: "Optimistic gradient descent",
  mwu: "Multiplicative weights",
  "rm+": "Regret matching+",
  "cfr+": "Counterfactual regret minimisation+",
  fictitious: "Fictitious play",
};

interface Props {
  work: Work;
  change: Change;
  /** The last runs, which tell the strength that the engine chose. */
  runs: LearningRun[];
}

export function LearnForm({ work, change, runs }: Props): JSX.Element {
  const setting = binder(work, change);
  const chosen = work.algorithm.split(",");
  const toggle = (name: string): void => {
    const now = chosen.includes(name)
      ? chosen.filter((other) => other !== name)
      : [...chosen, name];
    if (now.length > 0) change({ algorithm: now.join() });
  };
  const strength =
    +work.strength || (runs.find((run) => run.settings.strength)?.settings.strength ?? 1);
  return (
    <>
      <div class="row wrap chips" role="group" aria-label="Algorithms">
        {Object.entries(ALGORITHMS).map(([name, title]) => (
          <button
            type="button"
            title={title}
            aria-pressed={chosen.includes(name)}
            onClick={() => toggle(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="row wrap">
        <Slider
          label="Noise"
          min={0}
          max={1}
          step={0.01}
          value={+work.noise}
          shown={work.noise}
          onChange={(noise) => change({ noise: String(noise) })}
        />
        <Slider
          disabled={!hasSlingshot(work)}
          label="APMD's strength"
          min={-2}
          max={1}
          step={0.05}
          value={Math.log10(strength)}
          shown={work.strength || `${rounded(strength)}, automatic`}
          onChange={(power) => change({ strength: String(+(10 ** power).toPrecision(2)) })}
        />
        <Select
          label="Steps"
          {...setting("steps")}
          options={{ "1e3": "1,000", "1e4": "10,000", "1e5": "100,000", "1e6": "1,000,000" }}
        />
      </div>
      <details>
        <summary>More settings</summary>
        <div class="row wrap">
          <Field label="Strength" hint="automatic" {...setting("strength")} />
          <Field label="Rate" hint="automatic" {...setting("rate")} />
          <Field label="Interval" hint="automatic" {...setting("interval")} />
          <Select
            label="Divergence"
            {...setting("divergence")}
            options={{
              "": "Automatic",
              euclidean: "Euclidean",
              kl: "KL",
              "reverse-kl": "Reverse KL",
            }}
          />
          <Field label="Trials" {...setting("trials")} />
        </div>
      </details>
    </>
  );
}

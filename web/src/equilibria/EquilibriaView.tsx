// Each equilibrium, as a bar for each action.

import type { JSX } from "preact";

import type { Equilibria, GameOutline } from "../engine/types";
import { rounded } from "../ui/numbers";
import { defaultLabel } from "./grid";

/** The most equilibria, and the most actions or information sets of a player, that are shown. */
const SHOWN = { equilibria: 30, rows: 60 };

/** A player with more actions than this is shown only those that it plays. */
const FEW_ACTIONS = 12;

/** The exact number if it is short, and else a decimal. */
function written(number: number, exact?: string): string {
  return exact !== undefined && exact.length <= 15 ? exact : rounded(number);
}

export function playerName(game: GameOutline | undefined, player: number): string {
  const name = game?.players[player]?.name;
  if (name && /\p{L}/u.test(name)) return name;
  return game?.cells ? (player === 0 ? "Row player" : "Column player") : `Player ${player + 1}`;
}

function More({ count, noun }: { count: number; noun: string }): JSX.Element | null {
  return count > 0 ? (
    <p class="quiet">
      The command lists {count} more {noun}.
    </p>
  ) : null;
}

interface MixProps {
  mix: number[];
  exact?: string[];
  label: (action: number) => string;
}

function Mix({ mix, exact, label }: MixProps): JSX.Element {
  const actions = [...mix.entries()].filter(
    ([, chance]) => mix.length <= FEW_ACTIONS || chance > 0,
  );
  return (
    <>
      <div class="mix">
        {actions.slice(0, SHOWN.rows).map(([action, chance]) => (
          <>
            <span>{label(action)}</span>
            <span class="bar">
              <i style={{ width: `${100 * Math.max(0, chance)}%` }} />
            </span>
            <code>{written(chance, exact?.[action])}</code>
          </>
        ))}
      </div>
      <More count={actions.length - SHOWN.rows} noun="actions" />
    </>
  );
}

interface BehaviourProps {
  mixes: number[][];
  exact?: string[][];
  infosets: { label: string; actions: string[] }[];
}

function Behaviour({ mixes, exact, infosets }: BehaviourProps): JSX.Element {
  const played = (at: number, actions: string[]): string[] =>
    (mixes[at] ?? []).flatMap((chance, action) =>
      chance > 1e-9
        ? `${actions[action] || `#${action + 1}`} ${written(chance, exact?.[at]?.[action])}`
        : [],
    );
  return (
    <div class="scroll">
      <table class="calculation">
        {infosets.slice(0, SHOWN.rows).map(({ label, actions }, at) => (
          <tr>
            <th>{label}</th>
            <td>{played(at, actions).join(", ")}</td>
          </tr>
        ))}
      </table>
      <More count={infosets.length - SHOWN.rows} noun="information sets" />
    </div>
  );
}

export function EquilibriaView({
  found,
  game,
}: {
  found: Equilibria;
  game?: GameOutline;
}): JSX.Element {
  const count = found.equilibria.length;
  const extent = !found.complete
    ? "There may be other equilibria."
    : found.continuum
      ? `These are all ${count} extreme equilibria.`
      : count === 1
        ? "This is the only equilibrium."
        : `There are exactly ${count} equilibria.`;
  // In a game such as Cournot's, each player picks a number.
  const isContinuous =
    !found.infosets && !game?.cells && game?.players.every(({ actions }) => actions === 1);
  const label = (player: number, action: number): string =>
    game?.players[player]?.labels?.[action] ||
    (game?.cells ? defaultLabel(player, action) : `#${action + 1}`);
  return (
    <>
      {found.equilibria
        .slice(0, SHOWN.equilibria)
        .map(({ strategies, exact, payoffs, exact_payoffs, gap }, index) => (
          <section class="card stack" aria-label={`Equilibrium ${index + 1}`}>
            <div class="row wrap">
              <h2 class="grow">{count > 1 ? `Equilibrium ${index + 1}` : "Equilibrium"}</h2>
              <span
                class="badge outcome-N"
                title="The gap is what the players could gain by changing their strategies"
              >
                {exact_payoffs ? "Exact" : `Gap ${rounded(gap)}`}
              </span>
            </div>
            <div class="players">
              {strategies.map((strategy, player) => {
                const infosets = found.infosets?.[player];
                const payoff = payoffs[player] ?? 0;
                return (
                  <div class={player % 2 === 0 ? "left" : "right"}>
                    <h3>
                      {playerName(game, player)}
                      <span class="quiet">
                        expects{" "}
                        <code>
                          {written(Math.abs(payoff) <= gap ? 0 : payoff, exact_payoffs?.[player])}
                        </code>
                      </span>
                    </h3>
                    {isContinuous ? (
                      <p>
                        plays <code>{rounded(strategy[0] as number)}</code>
                      </p>
                    ) : infosets ? (
                      <Behaviour
                        mixes={strategy as number[][]}
                        exact={exact?.[player] as string[][]}
                        infosets={infosets}
                      />
                    ) : (
                      <Mix
                        mix={strategy as number[]}
                        exact={exact?.[player] as string[]}
                        label={(action) => label(player, action)}
                      />
                    )}
                  </div>
                );
              })}
            </div>
          </section>
        ))}
      <More count={count - SHOWN.equilibria} noun="equilibria" />
      <p class="quiet" role="status">
        {extent}{" "}
        {found.convex_sets?.map(
          (set) => `Every mixture of ${set.map((at) => at + 1).join(", ")} is one too. `,
        )}
        Method: {found.method}.
      </p>
    </>
  );
}

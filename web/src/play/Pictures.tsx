// A position, drawn as its heaps, stairs, coins, boards and graphs.

import type { JSX } from "preact";

import type { Integer, Part } from "../engine/types";
import { range } from "../ui/numbers";
import { clipped } from "../ui/words";
import { Hackenbush } from "./Hackenbush";
import { PaintedGraph, TokenGraph } from "./graphs";
import { isDrawn, spot } from "./spots";

/** The attributes that make an element the spot at a place, beside its own class. */
export type SpotAt = (className: string, ...place: number[]) => SpotAttributes;

export interface SpotAttributes {
  class: string;
  "data-spot": string;
  onClick?: () => void;
  onPointerEnter?: (event: PointerEvent) => void;
  onPointerLeave?: () => void;
}

function Stones({ count, at }: { count: Integer; at: SpotAt }): JSX.Element {
  if (!isDrawn(count)) return <span class="stones many">{count} stones</span>;
  return (
    <span class={count > 12 ? "stones small" : count > 6 ? "stones medium" : "stones"}>
      {range(count).map((stone) => (
        <>
          <span {...at("gap", stone - 0.5)} />
          <span {...at("stone", stone)} />
        </>
      ))}
    </span>
  );
}

function Stairs({ steps, at }: { steps: Integer[]; at: SpotAt }): JSX.Element {
  return (
    <div class="stairs">
      {steps.map((count, step) => (
        <div>
          <Stones count={count} at={(className, ...stone) => at(className, step, ...stone)} />
          <span
            class="step"
            style={{ height: `${24 + (step * 130) / Math.max(steps.length, 6)}px` }}
          >
            {step + 1}
          </span>
        </div>
      ))}
    </div>
  );
}

/** The class of each mark on a board. */
const PIECES: Record<string, string> = {
  x: "left",
  o: "right",
  T: "left",
  F: "right",
  L: "left",
  R: "right",
  E: "green",
};

function Cells({
  rows,
  isCoins,
  at,
}: {
  rows: string[];
  isCoins: boolean;
  at: SpotAt;
}): JSX.Element {
  const columns = rows[0]?.length ?? 0;
  const first = isCoins ? 0 : 1;
  const cell = (mark: string, y: number, x: number): JSX.Element => {
    if (isCoins) return <span {...at(mark === "H" ? "coin heads" : "coin", y, x)}>{mark}</span>;
    return (
      <span {...at(mark === "#" ? "cell blocked" : "cell", y, x)}>
        {PIECES[mark] && <i class={`piece ${PIECES[mark]}`}>{mark}</i>}
      </span>
    );
  };
  return (
    <div class="cells" style={{ "--columns": columns }}>
      <small />
      {range(columns).map((x) => (
        <small>{x + first}</small>
      ))}
      {rows.map((row, y) => (
        <>
          <small>{rows.length > 1 && y + first}</small>
          {[...row].map((mark, x) => cell(mark, y, x))}
        </>
      ))}
    </div>
  );
}

interface Indexed {
  part: Part;
  at: SpotAt;
}

function PartPicture({ part, at }: Indexed): JSX.Element {
  const { stairs, board, coins, hackenbush, painted } = part.picture;
  const rows = board ?? coins;
  if (stairs) return <Stairs steps={stairs} at={at} />;
  if (rows) return <Cells rows={rows} isCoins={!!coins} at={at} />;
  if (hackenbush) return <Hackenbush drawing={hackenbush} at={at} />;
  if (painted) return <PaintedGraph {...painted} at={at} />;
  return <code class="notation">{clipped(part.notation, 400)}</code>;
}

/** One game of a sum. Its heaps are numbered together, and its tokens share a graph. */
function GamePicture({ parts }: { parts: Indexed[] }): JSX.Element {
  const [first] = parts;
  const network = first?.part.picture.token?.network;
  if (network && parts.every(({ part }) => part.picture.token)) {
    return (
      <TokenGraph
        network={network}
        tokens={parts.map(({ part }) => part.picture.token?.at)}
        at={first.at}
      />
    );
  }
  const heaps = parts.flatMap(
    ({ part, at }) => part.picture.heaps?.map((count, heap) => ({ count, heap, at })) ?? [],
  );
  return (
    <>
      {heaps.length > 0 && (
        <div class="heaps">
          {heaps.map(({ count, heap, at }, index) => (
            <>
              <small>heap {index + 1}</small>
              <Stones count={count} at={(className, ...stone) => at(className, heap, ...stone)} />
              <b>{isDrawn(count) && count}</b>
            </>
          ))}
        </div>
      )}
      {parts.map((indexed) => !indexed.part.picture.heaps && <PartPicture {...indexed} />)}
    </>
  );
}

interface Props {
  parts: Part[];
  attributes: (className: string, spot: string) => SpotAttributes;
}

export function Pictures({ parts, attributes }: Props): JSX.Element {
  const indexed = parts.map((part, index): Indexed => ({
    part,
    at: (className, ...place) => attributes(className, spot(part, index, ...place)),
  }));
  const games = [...Map.groupBy(indexed, ({ part }) => part.game).values()];
  return (
    <>
      {games.map((game, index) => (
        <figure class={game[0]?.part.negated ? "negated" : ""}>
          {(games.length > 1 || game[0]?.part.negated) && (
            <figcaption>
              Game {index + 1}: {game[0]?.part.name}
              {game[0]?.part.negated && ", with the sides swapped"}
            </figcaption>
          )}
          <GamePicture parts={game} />
        </figure>
      ))}
    </>
  );
}

// One turn: the picture to click on, and the list of moves beside it.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Move, Position } from "../engine/types";
import { clipped } from "../ui/words";
import { Pictures, type SpotAttributes } from "./Pictures";
import { afterClick, fitting, gestures } from "./spots";

/** The most moves that the list shows at once. */
const LISTED = 100;

interface Props {
  position: Position;
  /** Whether the user may move now. */
  isOpen: boolean;
  /** The moves to mark as winning. */
  winning: Move[];
  hinted?: Move;
  /** Makes the move of these words, which may be a position that the user typed. */
  play: (words: string) => void;
  tryTyped: (text: string) => void;
}

/** Up and down move between the buttons of a list. */
function moveFocus(event: KeyboardEvent): void {
  const button = event.target as HTMLElement;
  const next = { ArrowDown: button.nextElementSibling, ArrowUp: button.previousElementSibling }[
    event.key
  ];
  if (!(next instanceof HTMLButtonElement)) return;
  event.preventDefault();
  next.focus();
}

export function Turn({ position, isOpen, winning, hinted, play, tryTyped }: Props): JSX.Element {
  // A selection belongs to the position in which it was made.
  const [choice, setChoice] = useState<{ madeIn?: Position; spots: string[]; typed: string }>({
    spots: [],
    typed: "",
  });
  const { spots: selected, typed } = choice.madeIn === position ? choice : { spots: [], typed: "" };
  const [pointed, setPointed] = useState<{ spot?: string; words?: string }>({});
  const all = useMemo(() => gestures(position), [position]);
  const open = isOpen ? all : [];
  const isWinning = ({ words }: Move): boolean => winning.some((move) => move.words === words);

  const fits = fitting(open, selected);
  const used = new Set(all.flatMap(({ spots }) => spots));
  const next = new Set(selected.length > 0 ? fits.flatMap(({ spots }) => spots) : []);
  // Moves of several spots would blur into each other, so only the first in each part is marked.
  const winners = fits.filter(({ move }) => isWinning(move));
  const marked = winners.filter(
    ({ move, spots }, at) =>
      spots.length === 1 || winners.findIndex((other) => other.move.part === move.part) === at,
  );
  const outcome = pointed.spot === undefined ? undefined : afterClick(open, selected, pointed.spot);
  const shownWords =
    outcome && !Array.isArray(outcome) ? outcome.words : (pointed.words ?? hinted?.words);
  const candidates = open.filter(({ move }) => move.words === shownWords);
  const preview =
    candidates.find(({ spots }) => spots.includes(pointed.spot ?? "")) ?? candidates[0];

  const attributes = (className: string, spot: string): SpotAttributes => {
    const states = {
      used: used.has(spot),
      clickable: isOpen && used.has(spot),
      selected: selected.includes(spot),
      next: next.has(spot),
      winning: marked.some(({ spots }) => spots.includes(spot)),
      affected: preview?.affected.includes(spot),
    };
    const names = Object.entries(states).flatMap(([name, holds]) => (holds ? name : []));
    return {
      class: [className, ...names].join(" "),
      "data-spot": spot,
      onClick: () => {
        const result = afterClick(open, selected, spot);
        if (Array.isArray(result)) setChoice({ madeIn: position, spots: result, typed: "" });
        else play(result.words);
        setPointed({});
      },
      onPointerEnter: (event) => event.pointerType === "mouse" && setPointed({ spot }),
      onPointerLeave: () => setPointed({}),
    };
  };

  const unlisted = winning.filter(({ words }) =>
    position.moves.every((move) => move.words !== words),
  );
  const offered =
    selected.length > 0
      ? [...new Set(fits.map(({ move }) => move))]
      : [...unlisted, ...position.moves];
  const matching = offered
    .filter(({ label }) => label.includes(typed.trim()))
    .toSorted((a, b) => +isWinning(b) - +isWinning(a));
  const submit = (event: Event): void => {
    event.preventDefault();
    const [only, other] = matching;
    const found = matching.find(
      ({ label }) => label === typed.trim() || label.endsWith(` to ${typed.trim()}`),
    );
    const chosen = found ?? (other ? undefined : only);
    if (!isOpen || !typed.trim()) return;
    if (chosen) play(chosen.words);
    else tryTyped(typed.trim());
  };

  return (
    <div class="turn">
      <div class="table-top">
        <div class="pictures">
          {position.parts.length > 0 ? (
            <Pictures parts={position.parts} attributes={attributes} />
          ) : (
            <code class="notation">{clipped(position.position, 400)}</code>
          )}
        </div>
        <p class="quiet">
          {selected.length > 0
            ? "Click the rest of the move, or choose it from the list."
            : open.length > 0 && "Click in the picture to move."}
        </p>
      </div>
      <form class="moves" onSubmit={submit}>
        <input
          aria-label="Find a move, or type the position after it"
          placeholder="Find a move, or type a position"
          spellcheck={false}
          autocapitalize="off"
          value={typed}
          onInput={(event) =>
            setChoice({ madeIn: position, spots: [], typed: event.currentTarget.value })
          }
        />
        <div class="list" role="group" aria-label="Your moves" onKeyDown={moveFocus}>
          {isOpen &&
            matching.slice(0, LISTED).map((move, at) => (
              <button
                type="button"
                tabIndex={at === 0 ? 0 : -1}
                class={move.words === shownWords ? "pointed" : ""}
                onClick={() => play(move.words)}
                onPointerEnter={() => setPointed({ words: move.words })}
                onPointerLeave={() => setPointed({})}
                onFocus={() => setPointed({ words: move.words })}
                onBlur={() => setPointed({})}
              >
                <span class="grow">{clipped(move.label, 160)}</span>
                {isWinning(move) && <b>{position.points ? "best" : "wins"}</b>}
              </button>
            ))}
          {isOpen && (matching.length > LISTED || position.more_moves) && (
            <p class="quiet">There are more moves. Type the position after yours.</p>
          )}
        </div>
      </form>
    </div>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { BuiltinGame } from "./engine/types";
import { EXAMPLES, type Example } from "./examples";
import { capitalised } from "./ui/words";
import { type Change, GAME_DEFAULTS, PAYOFF_DEFAULTS } from "./work";

interface Props {
  games: BuiltinGame[];
  open: Change;
  close: () => void;
}

export function Gallery({ games, open, close }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [query, setQuery] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const classical = games.map(({ name, rules, example }) => ({
    title: capitalised(name.replaceAll("_", " ")),
    about: rules.split(/(?<=\.) /, 1)[0] ?? "",
    work: { source: example },
  }));
  const matches = ({ title, about }: Example): boolean =>
    `${title} ${about}`.toLowerCase().includes(query.trim().toLowerCase());
  const groups = Object.entries({ ...EXAMPLES, "Classical games": classical })
    .map(([title, examples]) => ({ title, examples: examples.filter(matches) }))
    .filter(({ examples }) => examples.length > 0);
  const choose = (example?: Example): void => {
    if (!example) return;
    // The work on the other page stays.
    const fresh = example.work.game
      ? { page: "payoffs", ...PAYOFF_DEFAULTS }
      : { page: "", ...GAME_DEFAULTS };
    open({ ...fresh, ...example.work });
    dialog.current?.close();
  };

  return (
    <dialog
      class="gallery"
      ref={dialog}
      aria-label="Examples"
      onClose={close}
      onClick={(event) => event.target === dialog.current && dialog.current?.close()}
    >
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          choose(groups[0]?.examples[0]);
        }}
      >
        <input
          class="grow"
          aria-label="Search the examples"
          placeholder="Search the examples"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </form>
      <div class="groups">
        {groups.map(({ title, examples }) => (
          <section key={title}>
            <h2>{title}</h2>
            <div class="tiles">
              {examples.map((example) => (
                <button type="button" key={example.title} onClick={() => choose(example)}>
                  <b>{example.title}</b>
                  <span>{example.about}</span>
                </button>
              ))}
            </div>
          </section>
        ))}
        {groups.length === 0 && <p class="quiet">No example has those words.</p>}
      </div>
    </dialog>
  );
}

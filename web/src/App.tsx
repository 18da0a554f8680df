import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Gallery } from "./Gallery";
import { analyst } from "./engine/client";
import { commands } from "./engine/commands";
import type { BuiltinGame } from "./engine/types";
import { useJob } from "./engine/useJob";
import { EquilibriaPage } from "./equilibria/EquilibriaPage";
import { openedFile } from "./files";
import { GamesPage } from "./games/GamesPage";
import { Copy } from "./ui/Copy";
import { Segments } from "./ui/controls";
import { useAddress } from "./useAddress";
import { isFromLaterRelease, toHash } from "./work";

const THEME_KEY = "outplay-theme";

/** The theme that was chosen earlier. A browser may forbid storage. */
function storedTheme(): string | null {
  try {
    return localStorage.getItem(THEME_KEY);
  } catch {
    return null;
  }
}

/** Switches between light and dark. Until it is used, the system's choice holds. */
function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => storedTheme());
  useEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);
  const toggle = (): void => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const chosen = isDark ? "light" : "dark";

    setTheme(chosen);
    try {
      localStorage.setItem(THEME_KEY, chosen);
    } catch {
      // Where storage is forbidden, the choice lasts until a reload.
    }
  };
  return (
    <button type="button" class="icon" aria-label="Switch between light and dark" onClick={toggle}>
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}

export function App(): JSX.Element {
  const { work, change, open } = useAddress();
  const games = useJob<BuiltinGame[]>(analyst, { command: commands.games() }).reply?.answer ?? [];
  const [isGalleryOpen, setGalleryOpen] = useState(false);
  const [notice, setNotice] = useState(() =>
    isFromLaterRelease(location.hash)
      ? "This link is from a later release of outplay, so some of it may be missing here."
      : "",
  );
  const page = work.page === "payoffs" ? "payoffs" : "";

  const openFile = async (file?: File): Promise<void> => {
    const opened = file && (await openedFile(file));
    setNotice(opened?.notice ?? "");
    if (opened?.change) open(opened.change);
  };
  const hasFile = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");

  return (
    <div
      class="app"
      onDragOver={(event) => hasFile(event) && event.preventDefault()}
      onDropCapture={(event) => {
        if (!hasFile(event)) return;
        event.preventDefault();
        event.stopPropagation();
        void openFile(event.dataTransfer?.files[0]);
      }}
    >
      <header>
        <h1>
          <img src="./icon.svg" alt="" width="26" height="26" />
          outplay
        </h1>
        <span class="tagline">Type the rules, get perfect play</span>
        <Segments
          label="Kind of game"
          value={page}
          options={{ "": "Who wins", payoffs: "Equilibria" }}
          onChange={(chosen) => chosen !== page && open({ page: chosen })}
        />
        <div class="row actions">
          <button type="button" class="primary" onClick={() => setGalleryOpen(true)}>
            Examples
          </button>
          <Copy label="Share" text={() => new URL(toHash(work), location.href).href} />
          <ThemeButton />
        </div>
      </header>
      {notice && (
        <div class="notice row" role="alert">
          <span class="grow">{notice}</span>
          <button type="button" onClick={() => setNotice("")}>
            Close
          </button>
        </div>
      )}
      {page ? (
        <EquilibriaPage work={work} change={change} open={open} openFile={openFile} />
      ) : (
        <GamesPage work={work} change={change} open={open} games={games} />
      )}
      {isGalleryOpen && <Gallery games={games} open={open} close={() => setGalleryOpen(false)} />}
    </div>
  );
}

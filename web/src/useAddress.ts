// Keeps the work and the browser's address the same.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import { type Change, LINKED_DATA, type Work, fromHash, toHash } from "./work";

/** Browsers refuse more than about ten changes of the address in a second. */
const WRITE_EVERY_MS = 120;

/** A file that is too long for the address stays with the entry in the browser's history. */
function read(): Work {
  const work = fromHash(location.hash);
  return typeof history.state === "string" ? { ...work, data: history.state } : work;
}

function write(method: "pushState" | "replaceState", work: Work): void {
  history[method](work.data.length > LINKED_DATA ? work.data : null, "", toHash(work));
}

export interface Address {
  work: Work;
  change: Change;
  /** Like `change`, but the browser's Back button undoes it. */
  open: Change;
}

export function useAddress(): Address {
  const [work, setWork] = useState(read);
  const latest = useRef(work);
  const pause = useRef<{ timer?: number; isDue: boolean }>({ isDue: false });

  useEffect(() => {
    const follow = (): void => {
      pause.current.isDue = false;
      setWork((latest.current = read()));
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const change = useCallback<Change>((changed) => {
    setWork((latest.current = { ...latest.current, ...changed }));
    const flush = (): void => {
      pause.current.timer = pause.current.isDue ? setTimeout(flush, WRITE_EVERY_MS) : undefined;
      if (pause.current.isDue) write("replaceState", latest.current);
      pause.current.isDue = false;
    };
    pause.current.isDue = true;
    if (pause.current.timer === undefined) flush();
  }, []);

  const open = useCallback<Change>((changed) => {
    if (pause.current.isDue) write("replaceState", latest.current);
    setWork((latest.current = { ...latest.current, ...changed }));
    write("pushState", latest.current);
  }, []);

  return { work, change, open };
}

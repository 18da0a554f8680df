import type { JSX } from "preact";
import { useState } from "preact/hooks";

const SHOWN_MS = 1500;

/** A button that puts `text()` on the clipboard, and says whether it could. */
export function Copy({ text, label }: { text: () => string; label: string }): JSX.Element {
  const [result, setResult] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setResult("Copied");
    } catch {
      setResult("Copying is blocked");
    }
    setTimeout(() => setResult(undefined), SHOWN_MS);
  };
  return (
    <button type="button" onClick={copy} aria-live="polite">
      {result ?? label}
    </button>
  );
}

/** Text in a box, with a button that copies it. */
export function Snippet({ text, label }: { text: string; label: string }): JSX.Element {
  return (
    <div class="snippet">
      <pre tabIndex={0}>{text}</pre>
      <Copy text={() => text} label={label} />
    </div>
  );
}

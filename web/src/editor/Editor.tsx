import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { BuiltinGame, Problem } from "../engine/types";
import { complete, highlighting, language } from "./notation";

/** Marks a change that came from the address or the gallery, and was not typed. */
const FROM_OUTSIDE = Annotation.define<boolean>();

/** The underline for `problem`. The engine counts characters, and the editor UTF-16 units. */
function underline(document: Text, problem?: Problem): Diagnostic[] {
  const place = problem?.place;

  if (!place || place.line > document.lines || problem.origin) return [];
  const line = document.line(place.line);
  const offset = (count: number): number =>
    line.from + [...line.text].slice(0, count).join("").length;
  const to = offset(place.column - 1 + place.width);
  const from = Math.max(line.from, Math.min(offset(place.column - 1), to - 1));
  const message = [problem.message, problem.help].filter(Boolean).join("\n");
  return [{ from, to, severity: "error", message }];
}

interface Props {
  source: string;
  problem?: Problem;
  games: BuiltinGame[];
  onChange: (source: string) => void;
}

export function Editor(props: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const editor = new EditorView({
      doc: latest.current.source,
      parent: parent.current ?? undefined,
      extensions: [
        [lineNumbers(), history(), drawSelection(), bracketMatching(), closeBrackets()],
        [language, highlighting, EditorView.lineWrapping],
        autocompletion({ override: [(context) => complete(context, latest.current.games)] }),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        placeholder("Type a position, such as kayles(10), or rules of your own"),
        EditorView.contentAttributes.of({ "aria-label": "Rules and position" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = docChanged && !transactions.some((made) => made.annotation(FROM_OUTSIDE));
          if (isTyped) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.doc.toString() === props.source) return;
    const changes = { from: 0, to: state.doc.length, insert: props.source };
    view.current?.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }, [props.source]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state) view.current?.dispatch(setDiagnostics(state, underline(state.doc, props.problem)));
  }, [props.problem]);

  return <div class="editor" ref={parent} />;
}

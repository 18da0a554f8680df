// Highlighting and completion for the notation.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

import manual from "../../../docs/language.md?raw";
import type { BuiltinGame } from "../engine/types";

const KEYWORDS = "for in if then else let gain and or not xor signed win loss draw".split(" ");

export const language = StreamLanguage.define({
  token(stream) {
    if (stream.match(/#.*/)) return "comment";
    if (stream.match(/"(\\.|[^"])*"?|'(\\.|[^'])*'?/)) return "string";
    if (stream.match(/\d[\d_]*(\.\w+|e\d+)?/)) return "number";
    if (stream.match(/[\p{L}_][\p{L}\d_]*/u)) {
      if (KEYWORDS.includes(stream.current())) return "keyword";
      return stream.match(/[([]/, false) ? "variableName.function" : "variableName";
    }
    return /[{|}]/.test(stream.next() ?? "") ? "brace" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.string, class: "token-string" },
    { tag: tags.number, class: "token-number" },
    { tag: [tags.keyword, tags.brace], class: "token-keyword" },
    { tag: tags.function(tags.variableName), class: "token-call" },
  ]),
);

/** The functions in the manual's tables of them, each with the words of its row. */
const FUNCTIONS: Completion[] = [...manual.matchAll(/^\| Function \|.*\n.*\n((?:\|.*\n)+)/gm)]
  .flatMap(([, rows = ""]) => rows.trim().split("\n"))
  .flatMap((row) => {
    const [written = "", meaning = ""] = row.slice(2, -2).split(" | ");
    const info = meaning.replace(/\[(.*?)\]\(.*?\)/g, "$1").replaceAll("`", "");
    return [...written.matchAll(/`(\w+)(\(.*?\))`|`([\w ]+)`/g)].flatMap(
      ([, name, detail, names]) =>
        (name ?? names ?? "")
          .split(" ")
          .map((label) => ({ label, detail, info, type: "function" })),
    );
  });

/** Completes the built-in `games`, the functions, the keywords and the source's own names. */
export function complete(
  context: CompletionContext,
  games: BuiltinGame[],
): CompletionResult | null {
  const word = context.matchBefore(/[A-Za-z_]\w*/);
  const line = context.matchBefore(/.*/)?.text ?? "";
  const isInProse = /[#"]/.test(line.replace(/"[^"]*"/g, ""));
  // A single letter is usually a variable.
  if (isInProse || (!context.explicit && (word?.text.length ?? 0) < 2)) return null;
  const defined = context.state.doc.toString().matchAll(/(?:^|;)\s*(\w+)(\(.*?\))?\s*=(?!=)/gm);
  return {
    from: word?.from ?? context.pos,
    validFor: /^\w*$/,
    options: [
      ...[...defined].map(([, label = "", detail]) => ({
        label,
        detail,
        type: "variable",
        boost: 2,
      })),
      ...games.map(({ name, notation, rules, example }) =>
        snippetCompletion(example.replace(/\((.*)\)$/, "(#{1:$1})"), {
          label: name,
          detail: notation.slice(name.length).split(" or ")[0],
          info: rules,
          type: "class",
          boost: 1,
        }),
      ),
      ...FUNCTIONS,
      ...KEYWORDS.map((label) => ({ label, type: "keyword" })),
    ],
  };
}

// Colours for both languages. The engine alone decides what a program means.
import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

export const KEYWORDS = (
  "def let in until if then else and or not as true false roll drop keep highest lowest of with advantage " +
  "disadvantage reroll once explode on to at least most more less than exactly vs given import assert table"
).split(" ");
export const ANYDICE_KEYWORDS = "output named function result if else loop over set to".split(" ");

function common(stream: StringStream): string | null {
  if (stream.match(/^["“][^"”]*["”]?/)) return "string";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  return /[-+*/^%<>=!&|@#]/.test(stream.next() ?? "") ? "operator" : null;
}

export const dice = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.match(/^(#.*|\[[^[\]]*#[^\]]*\])/)) return "comment";
    if (stream.match(/^@\w+/)) return "keyword";
    if (stream.match(/^\d*d(\d+|%|f(?![a-z])|(?=[{(]))([a-z!]+([<>]=?|=)?\d*)*/i)) return "atom";
    if (!stream.match(/^[a-z_]\w*/i)) return common(stream);
    if (stream.peek() === "(" && !/^(if|in|and|or|not|then|else|given|assert)$/.test(stream.current()))
      return "typeName";
    return KEYWORDS.includes(stream.current()) ? "keyword" : "variableName";
  },
});

export const anydice = StreamLanguage.define({
  languageData: { commentTokens: { block: { open: "\\", close: "\\" } } },
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.eat("\\")) {
      stream.eatWhile(/[^\\]/);
      state.inComment = !stream.eat("\\");
      return "comment";
    }
    if (stream.match(/^\d*d(?![a-z])\d*/)) return "atom";
    if (stream.match(/^[A-Z_]+/)) return "variableName";
    if (!stream.match(/^[a-z]+/)) return common(stream);
    return ANYDICE_KEYWORDS.includes(stream.current()) ? "keyword" : "typeName";
  },
});

export const colours = HighlightStyle.define([
  { tag: tags.comment, class: "is-comment" },
  { tag: tags.atom, class: "is-dice" },
  { tag: tags.keyword, class: "is-keyword" },
  { tag: tags.string, class: "is-label" },
  { tag: tags.typeName, class: "is-call" },
]);

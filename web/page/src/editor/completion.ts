import {
  acceptCompletion,
  type Completion,
  completionKeymap,
  type CompletionSource,
  selectedCompletionIndex,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { FunctionHelp } from "oddsmith";
import type { Input, Language } from "oddsmith/internal/page";

import { make, withCode } from "../dom";
import { ANYDICE_KEYWORDS, KEYWORDS } from "./syntax";

const ANYDICE: [snippet: string, help: string][] = [
  ['output ${3d6} named "${name}"', "Shows a roll's table."],
  ["function: ${name} ${N}:n {\n\tresult: ${N}\n}", "Defines a function. A parameter is :n, :s or :d."],
  ["loop ${N} over {${1}..${5}} {\n\t${}\n}", "Repeats for each number."],
  ["[absolute ${number}]", "The number without its sign."],
  ["[count ${values} in ${dice}]", "How many dice show one of the values."],
  ["[explode ${die}]", "Rolls again and adds, on the highest face."],
  ["[highest ${number} of ${dice}]", "The sum of the highest dice."],
  ["[lowest ${number} of ${dice}]", "The sum of the lowest dice."],
  ["[middle ${number} of ${dice}]", "The sum of the middle dice."],
  ["[highest of ${one} and ${other}]", "The higher of the two."],
  ["[lowest of ${one} and ${other}]", "The lower of the two."],
  ["[maximum of ${die}]", "The highest number that it can roll."],
  ["[reverse ${sequence}]", "The sequence, backwards."],
  ["[sort ${sequence}]", "The sequence, in order."],
];

/** The bracket is left off if the user has typed it. */
function anydiceOptions(inBracket: boolean): Completion[] {
  return ANYDICE.filter(([snippet]) => !inBracket || snippet.startsWith("[")).map(([snippet, info]) => {
    const bare = snippet.replace(/^\[(.*)\]$/, "$1");
    const label = bare.replace(/\$\{(.*?)\}/g, "$1").replace(/ \{\n.*/s, "");
    return snippetCompletion(inBracket ? bare : snippet, { label, info });
  });
}

function inputsOf({ parameters }: FunctionHelp): Input[] {
  return parameters.filter((parameter): parameter is Input => "label" in parameter);
}

/** The name before the last parenthesis that is still open. */
function openCall(before: string): string | undefined {
  let open = 0;
  for (let i = before.length - 1; i >= 0; i--) {
    open += Number(before[i] === "(") - Number(before[i] === ")");
    if (open > 0) return /\w+$/.exec(before.slice(Math.max(0, i - 100), i))?.[0];
  }
  return undefined;
}

/** Within a game's call: its parameters, or after the name of one, the values that it declares. */
function argumentOptions(before: string, known: FunctionHelp[]): Completion[] {
  const called = openCall(before);
  const inputs = known.filter(({ name }) => name === called).flatMap(inputsOf);
  const named = inputs.find(({ name }) => name === /(\w+):\s*\w*$/.exec(before.slice(-100))?.[1]);
  if (named?.kind === "switch") return [{ label: "true" }, { label: "false" }];
  if (named) return named.choices.map(({ label, value }) => ({ label, apply: value }));
  if (!/[(,]\s*\w*$/.test(before.slice(-100))) return [];
  return inputs.map(({ name, label, hint }) => ({ label: name, apply: `${name}: `, info: `${label}. ${hint}` }));
}

export function helpFor(help: FunctionHelp): HTMLElement {
  return make(
    "div",
    { className: "help" },
    make("code", { className: "signature" }, help.signature),
    make("p", {}, ...withCode(`${help.summary} ${help.details}`)),
    ...inputsOf(help).map(({ name, label }) => make("p", {}, make("code", {}, name), ` ${label}`)),
    help.examples[0] && make("code", {}, help.examples[0]),
  );
}

function diceOptions(program: string, known: FunctionHelp[]): Completion[] {
  const own = new Set(Array.from(program.matchAll(/\b(?:def|let)\s+(\w+)/g), (match) => match[1] ?? ""));
  const call = (help: FunctionHelp): Completion =>
    snippetCompletion(`${help.name}(\${})`, { label: help.name, info: () => helpFor(help) });
  return [
    ...Array.from(own, (label) => ({ label })),
    ...known.filter((help) => !own.has(help.name)).map(call),
    ...KEYWORDS.filter((word) => (word.length > 5 || word === "given") && !known.some(({ name }) => name === word)).map(
      (label) => ({
        label,
      }),
    ),
  ];
}

/** It offers only names that go on from what was typed. */
export function completions(known: FunctionHelp[], language: () => Language): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/\w*/);
    const program = context.state.doc.toString();
    const line = context.matchBefore(/.*/)?.text ?? "";
    const anydice = language() === "anydice";
    if (!word || (anydice ? /\\/ : /#/).test(line) || line.split('"').length % 2 === 0) return null;
    const isWhole = (anydice ? ANYDICE_KEYWORDS : KEYWORDS).includes(word.text);
    if (!context.explicit && (isWhole || word.text.length < 2)) return null;
    const all = anydice
      ? anydiceOptions(/\[\s*\w*$/.test(line))
      : [...argumentOptions(program.slice(0, context.pos), known), ...diceOptions(program, known)];
    const options = all.filter(({ label, apply }) => label.startsWith(word.text) && (apply ?? label !== word.text));
    return { from: word.from, options, filter: false };
  };
}

/** Tab accepts. So does Enter, but only for a choice further down: `d20 + mod` and Enter is just a new line. */
export function completionKeys(): Extension {
  return keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Enter", run: (view) => Boolean(selectedCompletionIndex(view.state)) && acceptCompletion(view) },
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
  ]);
}

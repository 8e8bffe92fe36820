import { copyButton, inBatches, make, scroller } from "../dom";
import { notesOf } from "../results/sections";
import { type Job, optionsOf, type Shown } from "./panel";

/** Past this, typesetting is slow and nobody could read the result. */
const LONGEST_TYPESET = 20_000;

interface Formulas {
  name: string;
  lines: string[];
  latex: string;
  notes: string[];
}

type Typeset = (latex: string, displayMode: boolean) => HTMLElement;

function typesetParts({ latex }: Formulas, typeset: Typeset): HTMLElement[] {
  // The first line holds the user's name for the roll, which must not be read as LaTeX.
  const parts = latex.slice(latex.indexOf("\n")).matchAll(/^For \$(.*)\$:$|^\\begin\{align\*\}[^]*?\\end\{align\*\}/gm);
  return Array.from(parts, ([whole, range]) =>
    range ? make("p", {}, "For ", typeset(range, false), ":") : scroller("Formula", typeset(whole, true)),
  );
}

function sectionOf(formulas: Formulas, typeset: Typeset): HTMLElement {
  const text = formulas.lines.join("\n");
  return make(
    "section",
    { className: "formula" },
    make(
      "div",
      { className: "lead" },
      make("h2", {}, formulas.name),
      make("div", { className: "tools" }, copyButton("Copy text", text), copyButton("Copy LaTeX", formulas.latex)),
    ),
    make("p", { className: "hint" }, "X is the roll, and G is its generating function."),
    ...(formulas.latex.length > LONGEST_TYPESET ? [make("pre", {}, text)] : typesetParts(formulas, typeset)),
    ...notesOf(formulas.notes),
  );
}

export async function formula({ ask, program, state }: Job): Promise<Shown> {
  const [{ default: temml }, { text }] = await Promise.all([
    import("temml"),
    ask("formula", program, { ...optionsOf(state), format: "json" }),
  ]);
  const typeset: Typeset = (latex, displayMode) => {
    const element = make("span");
    temml.render(latex, element, { displayMode });
    return element;
  };
  const all = make("div");
  const { results } = JSON.parse(text) as { results: Formulas[] };
  return { content: [all, inBatches(results, 10, (each) => all.append(sectionOf(each, typeset)))] };
}

import type { Equation, Formulas } from "oddsmith/internal/page";

import { parametersOf } from "../calculator/names";
import { button, copyButton, inBatches, make, onceShown } from "../dom";
import { notesOf } from "../results/sections";
import { type Job, listed, plainSection, type Shown } from "./panel";

/** Past this, typesetting is slow and nobody could read the result. */
const LONGEST_TYPESET = 20_000;
/** Of its full size. Any smaller, and a formula is easier to read as text. */
const SMALLEST = 0.7;

type Typeset = (latex: string) => HTMLElement;

/** A line breaks at its operators. A fraction cannot, so one that is too wide is shrunk, or else given as text. */
function equationOf({ left, right, rightText, condition }: Equation, typeset: Typeset): HTMLElement {
  const value = typeset(`{}= ${right}`);
  const text = make("code", { hidden: true }, `= ${rightText}`);
  const line = make(
    "div",
    { className: "equation" },
    typeset(left),
    value,
    text,
    condition && typeset(`\\text{for } ${condition}`),
  );
  const fit = (): void => {
    [value.hidden, value.style.fontSize] = [false, ""];
    const scale = line.clientWidth / Math.max(line.scrollWidth, 1);
    if (scale < 1) value.style.fontSize = `${Math.floor(97 * scale)}%`;
    [value.hidden, text.hidden] = [scale < SMALLEST, scale >= SMALLEST];
  };
  let width = 0;
  const watcher = new ResizeObserver(() => {
    if (!line.isConnected) watcher.disconnect();
    else if (width !== (width = line.clientWidth)) requestAnimationFrame(fit);
  });
  onceShown(line, () => {
    fit();
    watcher.observe(line);
  });
  return line;
}

function typesetParts({ parts }: Formulas, typeset: Typeset): HTMLElement[] {
  return parts.flatMap(({ range, equations }) => [
    ...(range ? [make("p", {}, "For ", typeset(range), ":")] : []),
    ...equations.map((equation) => equationOf(equation, typeset)),
  ]);
}

function sectionOf(formulas: Formulas, typeset: Typeset): HTMLElement {
  const text = formulas.lines.join("\n");
  const copiers = [copyButton("Copy text", () => text), copyButton("Copy LaTeX", () => formulas.latex)];
  return make(
    "section",
    { className: "formula" },
    make("div", { className: "lead" }, make("h2", {}, formulas.name), make("div", { className: "tools" }, ...copiers)),
    !formulas.standing && make("p", { className: "hint" }, "X is the roll, and G is its generating function."),
    ...(formulas.latex.length > LONGEST_TYPESET ? [make("pre", {}, text)] : typesetParts(formulas, typeset)),
    formulas.standing && make("p", { className: "standing" }, formulas.standing),
    ...notesOf(formulas.notes),
  );
}

export async function formula({ ask, program, options, state, store, names }: Job): Promise<Shown> {
  const unused = names?.unusedAxes ?? [];
  const parameters = parametersOf(state).filter((text) => !unused.includes(text.replace(/=.*/, "")));
  const open = state.mode === "write" ? (names?.open.inputs.map(({ name }) => name) ?? []) : [];
  const leaveOpen = (): void => store.set({ parameters: [...parameters, ...open].join(" ") });
  const [{ default: temml }, { formulas }] = await Promise.all([
    import("temml"),
    ask("formulaLayout", program, { ...options, parameters }),
  ]);
  const typeset: Typeset = (latex) => {
    const element = make("span");
    temml.render(latex.replaceAll("\\frac", "\\dfrac"), element, { wrap: "tex" });
    return element;
  };
  const all = make("div");
  return {
    content: [
      all,
      inBatches(formulas, 10, (each) => all.append(sectionOf(each, typeset))),
      ...(open.length > 0 ? [button(`Find it for any ${open.join(" and ")}`, leaveOpen)] : []),
      ...notesOf(unused.length > 0 ? [`This roll has no ${listed(unused)}, so the formula is not in that.`] : []),
    ],
    exported: {
      sections: formulas.map(({ name, lines, notes }) => plainSection({ headings: [name], lines, notes })),
      latex: formulas.map(({ latex }) => latex).join("\n"),
    },
  };
}

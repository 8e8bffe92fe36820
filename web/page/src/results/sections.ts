// Draws the engine's `layout`. Every figure is the engine's own text, so the page never rounds one.
import type { HeatMap, Layout, Measure, Plot, Section, Sheet } from "oddsmith";

import { inBatches, make, withCode } from "../dom";
import { advice } from "../messages";
import { plotOf } from "./plot";
import { heatMapOf, sheetOf } from "./tables";

const SECTIONS_AT_ONCE = 20;

export interface View {
  measure: Measure;
  log: boolean;
  fractions: boolean;
}

export function notesOf(notes: string[]): HTMLElement[] {
  return notes.filter(Boolean).map((note) => make("p", { className: "note" }, ...withCode(advice(note))));
}

/** Splits a heading such as `P(d6 == 1) = 16.6667% (1/6)`. */
export function figureOf(heading: string): { name: string; value: (Node | string)[] } {
  const at = heading.lastIndexOf(" = ");
  const [, figure = "", rest = ""] = /^(.*?)( \(.*)?$/.exec(heading.slice(at + 3)) ?? [];
  return { name: heading.slice(0, at), value: [make("strong", {}, figure), rest] };
}

function answerOf(heading: string): HTMLElement {
  const { name, value } = figureOf(heading);
  return make("div", { className: "answer" }, make("h2", {}, name), make("p", {}, ...value));
}

/** The summary of a roll is like "mean 7, sd 2.4152, median 7". Others are sentences. */
function summaryOf(summary: string): HTMLElement {
  if (!summary.startsWith("mean ")) return make("p", { className: "verdict" }, summary);
  const facts = summary.split(", ").map((fact) => {
    const [name, ...value] = fact.split(" ");
    return make("div", {}, make("dt", {}, name), make("dd", {}, value.join(" ")));
  });
  return make("dl", { className: "summary" }, ...facts);
}

function pictureOf(chart: Plot | HeatMap, titled: boolean, view: View): HTMLElement {
  // One of a record's fields that is only ever 0 or 1 needs a figure, not a chart.
  if (
    titled &&
    chart.kind !== "heat" &&
    view.measure === "exactly" &&
    chart.slots.map((slot) => slot.text).join() === "0,1"
  )
    return answerOf(`${chart.title.slice(chart.title.lastIndexOf(": ") + 1)} = ${chart.curves[0]?.texts[1] ?? ""}`);
  const picture = chart.kind === "heat" ? heatMapOf(chart, view.log) : plotOf(chart, view.log);
  return make("figure", {}, titled && make("figcaption", {}, chart.title), picture, ...notesOf([chart.note]));
}

function sectionOf(section: Section, view: View): HTMLElement {
  const { headings, summary, charts, lines, notes } = section;
  const isAnswer = charts.length === 0 && section.tables.length === 0 && !summary;
  // The summary comes first, and then the table of what is charted.
  const rank = ({ caption }: Sheet): number => (!caption ? 0 : caption === view.measure.replace("-", " ") ? 1 : 2);
  const tables = make(
    "div",
    { className: "sheets" },
    ...section.tables.toSorted((a, b) => rank(a) - rank(b)).map(sheetOf),
  );
  const repeats = charts.some((chart) => chart.kind === "heat");
  return make(
    "section",
    {},
    make(
      "div",
      { className: "lead" },
      ...headings.map((text) => (isAnswer && text.includes(" = ") ? answerOf(text) : text && make("h2", {}, text))),
      summary && summaryOf(summary),
    ),
    ...charts.map((chart) => pictureOf(chart, charts.length > 1, view)),
    lines.length > 0 && make("pre", {}, lines.join("\n")),
    repeats ? make("details", { open: view.fractions }, make("summary", {}, "Figures in full"), tables) : tables,
    ...notesOf(notes),
  );
}

export function sectionsOf({ sections }: Layout, view: View): HTMLElement[] {
  const all = make("div");
  return [all, inBatches(sections, SECTIONS_AT_ONCE, (section) => all.append(sectionOf(section, view)))];
}

import type { Layout } from "oddsmith/internal/page";

import { axesOf } from "../calculator/names";
import { make } from "../dom";
import { notesOf, sectionsOf } from "../results/sections";
import { type Job, listed, plainSection, type Shown } from "./panel";

const ABOUT = "It reads chances, odds and ranges, from a spreadsheet, a PDF, Markdown, HTML, a wiki or LaTeX.";

export async function check({ ask, program, options, state, store, names }: Job): Promise<Shown> {
  if (!state.table.trim()) return { content: [make("p", { className: "hint" }, ABOUT)] };
  const unused = names?.unusedAxes ?? [];
  // With one of its names left out, a grid would be read as another kind of table.
  if (unused.length > 0 && unused.length < new Set(axesOf(state)).size)
    throw new Error(
      `the boxes above name ${listed(unused)} for this grid, but the roll has no such name; change the box`,
    );
  const trials = state.trials.trim().replace(/[,.' ](?=\d{3}\b)/g, "");
  const report = await ask("check", state.table, program, {
    ...options,
    ...(unused.length > 0 ? {} : { rows: state.rows.trim(), columns: state.columns.trim() }),
    ...(trials ? { trials: Number(trials) } : {}),
    format: "layout",
  });
  const { sections } = JSON.parse(report.text) as Layout;
  const readings = sections.flatMap((section) => section.readings).map(({ subject, rest }) => subject + rest);
  for (const section of sections) section.headings = [];
  const open = names?.open.inputs.map(({ name }) => name) ?? [];
  const notes = [
    unused.length > 0
      ? `The boxes for a grid's rows and columns are left out: this roll has no ${listed(unused)}.`
      : "",
    open.length > 0 && !report.ok ? `If the table's rows or columns vary ${listed(open)}, name it in that box.` : "",
  ];
  return {
    content: [
      make("div", { className: report.ok ? "right" : "wrong" }, ...sectionsOf(sections, store)),
      ...notesOf(notes),
      make("h2", { className: "minor" }, "How the table was read"),
      make("ul", { className: "read" }, ...readings.map((text) => make("li", {}, text))),
    ],
    exported: { sections: [...sections, plainSection({ headings: ["How the table was read"], lines: readings })] },
  };
}

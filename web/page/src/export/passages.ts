// What is on screen, as text. The engine prints it, so that users' words stay words in a spreadsheet or a post.
import type { ReportOptions } from "oddsmith";
import type { HeatMap, Passage, Section, Sheet, TextFormat } from "oddsmith/internal/page";

import { advice } from "../messages";
import { plainSheet } from "../panels/panel";
import { quickEngine } from "../runner";

export function sheetOfMap({ across, down, columns, rows, texts }: HeatMap): Sheet {
  const body = rows.map(({ text }, r) => [text, ...texts.slice(r * columns.length, (r + 1) * columns.length)]);
  return { ...plainSheet([down, ...columns.map(({ text }) => text)], body), caption: across };
}

function passageOf({ caption, header, rows, keys, labels }: Sheet, title = ""): Passage {
  return { heading: [title, caption].filter(Boolean).join(": "), header, rows, keys, labels };
}

/** A spreadsheet holds only tables, so there the words become small ones. */
function forSpreadsheet(section: Section): Passage[] {
  const title = section.headings.join("; ");
  const answers = [...section.answers, ...section.charts.filter((chart) => chart.kind === "answer")];
  const sheets = [
    ...(section.verdict ? [plainSheet([section.verdict], [])] : []),
    ...(answers.length > 0
      ? [
          plainSheet(
            ["question", "answer"],
            answers.map(({ name, figure }) => [name, figure]),
          ),
        ]
      : []),
    ...section.tables,
  ];
  const { facts, lines } = section;
  if (facts.length > 0)
    sheets.push(
      plainSheet(
        facts.map(({ name }) => name),
        [facts.map(({ figure }) => figure)],
        0,
      ),
    );
  const words = [...lines, ...section.notes.map((note) => `Note: ${advice(note)}`)];
  if (sheets.length === 0 && title) return [{ header: [title], rows: words.map((line) => [line]) }];
  const rest = words.length > 0 ? [{ header: words.slice(0, 1), rows: words.slice(1).map((line) => [line]) }] : [];
  return [...sheets.map((sheet) => passageOf(sheet, title)), ...rest];
}

function forReading({ headings, answers, charts, facts, verdict, lines, tables, notes }: Section): Passage[] {
  const figures = [...answers, ...charts.filter((chart) => chart.kind === "answer")];
  return [
    ...headings.filter(Boolean).map((heading) => ({ heading })),
    ...figures.map(({ name, figure, aside }) => ({ summary: `${name} = ${figure}${aside}` })),
    { summary: verdict || facts.map(({ name, figure }) => `${name} ${figure}`).join(", "), lines },
    ...tables.map((sheet) => ({ ...passageOf(sheet), heading: "", summary: sheet.caption })),
    { notes: notes.map(advice) },
  ];
}

/** A format for print leaves out the notes about notation. */
export async function printed(
  parts: (Section | Sheet)[],
  format: TextFormat,
  options?: ReportOptions,
): Promise<string> {
  const isForPrint = ["latex", "html", "cells"].includes(format);
  const isForReading = ["markdown", "latex", "html"].includes(format);
  const passages = parts.flatMap((part) => {
    if ("header" in part) return passageOf(part);
    const section = isForPrint ? { ...part, notes: part.caveats } : part;
    return isForReading ? forReading(section) : forSpreadsheet(section);
  });
  return (await quickEngine).print(passages, format, options);
}

// The user's own words for an export: its title, its axes and its series. They last until the page is closed.
import type { ReportOptions } from "oddsmith";
import type { Section, Sheet } from "oddsmith/internal/page";

import { make } from "../dom";
import { narrowed, seriesOf } from "../results/picking";
import type { State } from "../state/state";

const FIELDS = { title: "Title", xLabel: "Label across", yLabel: "Label up", size: "Size of a picture" };
const MOST_NAMES = 24;

const given = { title: "", xLabel: "", yLabel: "", size: "", blackAndWhite: false };
/** By the names on screen. */
const newNames = new Map<string, string>();

function field(label: string, value: string, placeholder: string, take: (text: string) => void): HTMLElement {
  const input = make("input", { value, placeholder });
  input.oninput = () => take(input.value.trim());
  return make("label", { className: "half" }, make("span", {}, label), input);
}

export function wordingFields(sections: Section[]): HTMLElement {
  const texts = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((key) =>
    field(FIELDS[key], given[key], key === "size" ? "800x500 or 90x60mm" : "", (text) => (given[key] = text)),
  );
  const names = [...new Set(sections.flatMap(seriesOf).map(({ name }) => name))].slice(0, MOST_NAMES);
  const renamers = names.map((name) =>
    field(`Name for ${name}`, newNames.get(name) ?? "", "", (text) => newNames.set(name, text)),
  );
  const tick = make("input", { type: "checkbox", checked: given.blackAndWhite });
  tick.oninput = () => (given.blackAndWhite = tick.checked);
  const open = Object.values(given).some(Boolean) || names.some((name) => newNames.get(name));
  const grey = make("label", { className: "tick" }, tick, "Black and white");
  const fields = make("div", { className: "fields" }, ...texts, ...renamers, grey);
  return make("details", { open }, make("summary", {}, "Title, labels and size"), fields);
}

export function wordingOptions({ log, digits }: State): ReportOptions {
  const { title, ...chart } = given;
  return { title, digits: digits ? Number(digits) : undefined, chart: { ...chart, logarithmic: log } };
}

/** What is in view, in the user's words. */
export function reworded(section: Section, state: State): Section {
  const shown = narrowed(section, state, newNames);
  const isGrid = section.charts.some(({ kind }) => kind === "heat");
  const label = isGrid ? given.yLabel : given.xLabel;
  const relabelled = (sheet: Sheet): Sheet =>
    label && sheet.labels && sheet.keys === 1 ? { ...sheet, header: [label, ...sheet.header.slice(1)] } : sheet;
  return { ...shown, tables: shown.tables.map(relabelled) };
}

// Which of a section's rolls or questions are in view. The screen and every export take it from here.
import type { Chart, Plot, Section, Sheet } from "oddsmith/internal/page";

import type { State } from "../state/state";

export interface Series {
  index: number;
  /** Numbered, if another has the same. */
  name: string;
  plot: Plot;
}

function isPlot(chart: Chart): chart is Plot {
  return "curves" in chart;
}

/** Empty unless there are several. */
export function seriesOf({ charts }: Section): Series[] {
  const found = new Map<number, Series>();
  const counts = new Map<string, number>();
  for (const plot of charts.filter(isPlot)) {
    for (const { series: index, name } of plot.curves.filter(({ series }) => !found.has(series))) {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      found.set(index, { index, name: count > 1 ? `${name} (${count})` : name, plot });
    }
  }
  return found.size > 1 ? [...found.values()].sort((a, b) => a.index - b.index) : [];
}

/** Names from another program may be left in the state, so it never hides them all. */
export function inView(all: Series[], { only, hidden }: State): Series[] {
  const hiddenNames = new Set(hidden.split("\n"));
  const choices = [all.filter(({ name }) => name === only), all.filter(({ name }) => !hiddenNames.has(name))];
  return choices.find((some) => some.length > 0) ?? all;
}

/** Without the ends, where the rolls that are left have a chance of just 0 or 1. */
function trimmed(plot: Plot): Plot {
  const isFlat = (i: number, next: number): boolean =>
    plot.curves.every(({ texts }) => texts[i] === "0%" || (texts[i] === "100%" && texts[next] === "100%"));
  let [first, last] = [0, plot.slots.length - 1];
  while (first < last && isFlat(first, first + 1)) first++;
  while (first < last && isFlat(last, last - 1)) last--;
  const cut = <Item>(items: Item[]): Item[] => items.slice(first, last + 1);
  const curves = plot.curves.map((curve) => ({ ...curve, values: cut(curve.values), texts: cut(curve.texts) }));
  return { ...plot, slots: cut(plot.slots), curves };
}

function narrowedSheet(sheet: Sheet, names: Map<number, string>, isPart: boolean): Sheet {
  const { keys, rowOwners, columnOwners } = sheet;
  if (rowOwners.length > 0) {
    // A lone roll keeps its comparisons with the others.
    const places = [...rowOwners.keys()].filter((r) =>
      rowOwners[r]?.[names.size === 1 ? "some" : "every"]((series) => names.has(series)),
    );
    const rowAt = (r: number): string[] =>
      (sheet.rows[r] ?? []).map((text, c) => names.get(rowOwners[r]?.[c] ?? -1) ?? text);
    return { ...sheet, rows: places.map(rowAt), rowOwners: places.map((r) => rowOwners[r] ?? []) };
  }
  if (columnOwners.length === 0) return sheet;
  const kept = columnOwners.filter(({ series }) => names.has(series));
  const first = isPart ? Math.min(...kept.map((owner) => owner.first)) : 0;
  const end = isPart ? Math.max(0, ...kept.map((owner) => owner.end)) : sheet.rows.length;
  const cells = (row: string[]): string[] =>
    row.filter((_, c) => c < keys || names.has(columnOwners[c - keys]?.series ?? -1));
  return {
    ...sheet,
    header: [...sheet.header.slice(0, keys), ...kept.map(({ series }) => names.get(series) ?? "")],
    rows: sheet.rows.slice(first, end).map(cells),
    columnOwners: kept.map((owner) => ({ ...owner, likely: owner.likely - first })),
  };
}

/** `newNames` are by the names on screen. */
export function narrowed(section: Section, state: State, newNames?: Map<string, string>): Section {
  const all = seriesOf(section);
  if (all.length === 0) return section;
  const names = new Map(inView(all, state).map(({ index, name }) => [index, newNames?.get(name) || name]));
  const isPart = names.size < all.length;
  const charts = section.charts.filter(isPlot).flatMap((plot) => {
    const curves = plot.curves.flatMap((curve) => {
      const name = names.get(curve.series);
      return name === undefined ? [] : { ...curve, name };
    });
    if (curves.length === 0) return [];
    return isPart && plot.rolls ? trimmed({ ...plot, curves }) : { ...plot, curves };
  });
  const tables = section.tables.map((sheet) => narrowedSheet(sheet, names, isPart));
  return { ...section, charts, tables: tables.filter(({ rows }) => rows.length > 0) };
}

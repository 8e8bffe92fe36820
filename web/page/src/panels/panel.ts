import type { Limits, Options, ReportOptions } from "oddsmith";
import type { Reading, Section, Sheet } from "oddsmith/internal/page";

import type { Names } from "../calculator/names";
import type { Plan } from "../picker/plan";
import type { Ask } from "../runner";
import { hasImports, importable } from "../state/documents";
import type { State, Store } from "../state/state";

/** More time than the command has, since Stop is at hand, and less memory, for a phone's sake. */
export const LIMITS: Limits = { seconds: 120, mebibytes: 1024 };

export interface Job {
  ask: Ask;
  program: string;
  options: Options;
  /** As it was when the job began. */
  state: State;
  store: Store;
  names?: Names;
  /** Those of the sliders, such as "n = 3", or empty. */
  values?: string;
  /** What the picker's boxes stand for, while it is in use. */
  plan?: Plan;
  /** Whether a real roll is wanted: always, or if this program has not just been rolled. */
  roll?: "again" | "if-new";
}

/** What is on screen, as data. */
export interface Exported {
  /** The sliders' values or the picker's set-up, which a file must state. */
  setting?: string;
  sections: Section[];
  latex?: string;
  /** The report that has every outcome, where the tables may group them. */
  whole?: { program: string; options: ReportOptions };
}

export interface Shown {
  content: Node[];
  exported?: Exported;
  /** How each roll was read, in plain words. */
  readings?: Reading[];
  /** False if there is no roll that "at least" and "at most" apply to. */
  hasMeasures?: boolean;
}

export function optionsOf({ mode, own, dialect, unbounded, program }: State): Options {
  if (mode === "pick" && !own) return { limits: LIMITS };
  const options = { limits: LIMITS, dialect, imports: hasImports(program) ? importable() : undefined };
  return mode === "pick" ? options : { ...options, unbounded };
}

export function reportOptionsOf({ state, options }: Job): ReportOptions {
  const kind = state.chart === "auto" ? undefined : state.chart;
  return {
    ...options,
    exact: state.fractions,
    digits: state.digits ? Number(state.digits) : undefined,
    truncate: state.truncate,
    chart: { kind, measure: state.measure, logarithmic: state.log },
  };
}

export function hasMeasures(sections: Section[]): boolean {
  return sections.some(({ rolls, charts }) => rolls && charts.some((chart) => !("ordered" in chart) || chart.ordered));
}

/** Such as "`n` or `s`". */
export function listed(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(" or ");
}

export function plainSection(parts: Partial<Section>): Section {
  const lists = { headings: [], answers: [], readings: [], facts: [], lines: [], charts: [], tables: [], notes: [] };
  return { ...lists, verdict: "", rolls: false, caveats: parts.notes ?? [], ...parts };
}

export function plainSheet(header: string[], rows: string[][], keys = 1): Sheet {
  return { caption: "", header, rows, keys, bars: [], columnOwners: [], rowOwners: [] };
}

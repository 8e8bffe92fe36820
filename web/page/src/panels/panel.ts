import type { Limits, Options, ReportOptions } from "oddsmith";

import type { Ask } from "../runner";
import type { State } from "../state/state";

/** More time than the command has, since Stop is at hand, and less memory, for a phone's sake. */
export const LIMITS: Limits = { seconds: 120, mebibytes: 1024 };

export interface Job {
  ask: Ask;
  program: string;
  state: State;
}

export interface Shown {
  content: Node[];
  /** How each roll was read, in plain words. */
  readings?: string[];
}

export type Panel = (job: Job) => Promise<Shown>;

export function optionsOf({ mode, vary, dialect, unbounded }: State): Options {
  if (mode === "pick") return { limits: LIMITS };
  const variables = vary.split(/[\s,;]+(?=[a-z_]\w*\s*=)/i).map((each) =>
    each
      .replace(/\s*(=|\.\.|,)\s*/g, "$1")
      .replace(/[\s,;]+$/, "")
      .trim(),
  );
  return { limits: LIMITS, dialect, unbounded, variables: variables.filter(Boolean) };
}

export function reportOptionsOf(state: State): ReportOptions {
  const kind = state.chart === "auto" ? undefined : state.chart;
  return {
    ...optionsOf(state),
    exact: state.fractions,
    chart: { kind, measure: state.measure, logarithmic: state.log },
  };
}

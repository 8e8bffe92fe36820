// Settles what a written program's names stand for: values under Vary, a table's axes, or sliders.
import type { Options } from "oddsmith";
import type { OpenNames } from "oddsmith/internal/page";

import { optionsOf } from "../panels/panel";
import type { Ask } from "../runner";
import type { State } from "../state/state";

export interface Names {
  open: OpenNames;
  /** Without what the program does not use. */
  variables: NonNullable<Options["variables"]>;
  /** The names that were left over from another roll. */
  unusedInVary: string[];
  unusedAxes: string[];
}

/** From text such as `n = 1..10, sides=6,8`. Names that are joined by `with` stay together. */
function variablesIn(vary: string): Map<string, string> {
  const variables = new Map<string, string>();
  for (const part of vary
    .trim()
    .split(/(?<!\swith\s*)[\s,;]+(?=[a-z_]\w*\s*=)/i)
    .filter(Boolean)) {
    const [, name, values = ""] = /^([a-z_]\w*)\s*=\s*(.*?)[\s,;]*$/is.exec(part) ?? [];
    if (!name) throw new Error("under Vary, give a name and its values, as in `n=1..10` or `sides=6,8,10`");
    if (variables.has(name)) throw new Error(`Vary gives \`${name}\` values twice`);
    variables.set(name, values.replace(/\s*\.\.\s*/g, ".."));
  }
  return variables;
}

/** From text such as `n, r = 8..11`. */
export function parametersOf({ mode, panel, parameters }: State): string[] {
  if (mode !== "write" || panel !== "formula") return [];
  const tight = parameters.replace(/\s*=\s*/g, "=").replace(/\s*\.\.(\s+(?=-?\d))?/g, "..");
  return tight.split(/[\s,;]+/).filter(Boolean);
}

/** The names that the panel gives values to: a grid's own labels do, and a formula leaves its parameters open. */
export function axesOf(state: State): string[] {
  if (state.panel === "check") return `${state.rows} ${state.columns}`.split(/[\s,]+/).filter(Boolean);
  return parametersOf(state).map((parameter) => parameter.replace(/=.*/, ""));
}

export async function namesIn(ask: Ask, program: string, state: State): Promise<Names> {
  const axes = axesOf(state);
  const odd = axes.find((name) => !/^[\p{L}_][\p{L}\d_]*$/u.test(name));
  if (odd)
    throw new Error(
      `the boxes ${state.panel === "check" ? "for a grid's rows and columns " : "above "}take names from the roll, such as \`n\`, not \`${odd}\``,
    );
  const varied = [...variablesIn(state.mode === "write" ? state.vary : "")].filter(([name]) => !axes.includes(name));
  const read = (values: [string, string][]): Promise<OpenNames> =>
    ask("openNames", program, state.set, { ...optionsOf(state), variables: Object.fromEntries(values) });
  const all = [...varied, ...axes.map((name): [string, string] => [name, "1, 2"])];
  const first = await read(all);
  const isUsed = ([name]: [string, string]): boolean => !first.unused.includes(name);
  return {
    // A definition that nothing calls may still name one of those that are left out.
    open: first.unused.length > 0 ? await read(all.filter(isUsed)) : first,
    variables: Object.fromEntries(varied.filter(isUsed)),
    unusedInVary: first.unused.filter((name) => !axes.includes(name)),
    unusedAxes: first.unused.filter((name) => axes.includes(name)),
  };
}

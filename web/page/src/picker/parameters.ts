// Works out a control for each parameter of a game's roll, from its definition and the comment above it.
import type { FunctionHelp } from "oddsmith";

export interface Parameter {
  name: string;
  /** The default as it is written, or empty. */
  fallback: string;
  /** The default, or else the value in the roll's first example. */
  initial: string;
  kind: "switch" | "choice" | "number" | "text";
  choices: string[];
}

/** The arguments of the first call of `name` in the text. */
function argumentsIn(text: string, name: string): string[] {
  const start = text.indexOf(`${name}(`);
  const all = [""];
  let depth = 0;
  for (const character of start < 0 ? "" : text.slice(start + name.length + 1)) {
    depth += Number("({".includes(character)) - Number(")}".includes(character));
    if (depth < 0) break;
    all.push(depth === 0 && character === "," ? "" : (all.pop() ?? "") + character);
  }
  return all.map((each) => each.trim());
}

export function parametersOf(roll: FunctionHelp): Parameter[] {
  const shown = argumentsIn(roll.examples[0] ?? "", roll.name);
  return roll.parameters.map(({ name, fallback }, i) => {
    const named = shown
      .find((each) => each.startsWith(`${name}:`))
      ?.slice(name.length + 1)
      .trim();
    const initial = fallback || (named ?? shown[i] ?? "1");
    const choices = new RegExp(`The ${name} is ("[^.]*")\\.`).exec(roll.details)?.[1]?.match(/"[^"]*"/g) ?? [];
    const isSwitch = initial === "true" || initial === "false";
    const kind = isSwitch ? "switch" : choices.length > 0 ? "choice" : /^-?\d+$/.test(initial) ? "number" : "text";
    return { name, fallback, initial, kind, choices };
  });
}

export function valueOf({ name, initial }: Parameter, given: Record<string, string>): string {
  return (Object.hasOwn(given, name) && given[name]?.trim()) || initial;
}

/** Such as `cofd(7, again: 9, rote: true)`. */
export function callOf(roll: FunctionHelp, given: Record<string, string>): string {
  const parts: string[] = [];
  for (const [i, parameter] of parametersOf(roll).entries()) {
    const value = valueOf(parameter, given);
    if (value !== parameter.fallback)
      parts.push(!parameter.fallback && parts.length === i ? value : `${parameter.name}: ${value}`);
  }
  return `${roll.name}(${parts.join(", ")})`;
}

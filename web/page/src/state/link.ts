// The text of a share link, after the `#`. Saved programs use it too. docs/web.md gives the format.
import { BLANK, type State } from "./state";

const VERSION = 1;
const GIVEN = "given.";
const CHOICES: Record<string, string[] | undefined> = {
  mode: ["write", "pick"],
  dialect: ["default", "roll20", "foundry", "avrae"],
  panel: ["odds", "formula", "check", "roll"],
  measure: ["exactly", "at-least", "at-most"],
  chart: ["auto", "bars", "lines"],
};

export function encode({ given, ...state }: State): string {
  const pairs = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) {
    if (value !== BLANK[key as keyof State]) pairs.append(key, value === true ? "1" : String(value));
  }
  for (const [name, value] of Object.entries(given)) pairs.append(GIVEN + name, value);
  // The version comes last, so that a link which was cut short is noticed.
  pairs.append("v", String(VERSION));
  // Chat programs take these two for emphasis.
  return pairs.toString().replaceAll("*", "%2A").replaceAll("_", "%5F");
}

/** Throws an error that says why, rather than open part of a link. */
export function decode(text: string): State {
  // A link at the end of a sentence often takes the punctuation with it.
  const pairs = new URLSearchParams(text.replace(/(?<=(?:^|&)v=\d+)[.,;:!?)\]]+$/, ""));
  const version = Number(pairs.get("v"));
  if (version > VERSION) throw new Error("it was made by a newer Oddsmith; reload the page while online");
  if (version !== VERSION) throw new Error("its end is missing; ask for the whole link");
  const state: Record<string, unknown> = { ...BLANK };
  const given: [string, string][] = [];
  for (const [key, value] of pairs) {
    if (key.startsWith(GIVEN)) given.push([key.slice(GIVEN.length), value]);
    if (!Object.hasOwn(BLANK, key)) continue;
    const isSwitch = typeof state[key] === "boolean";
    if ((isSwitch ? ["0", "1"] : CHOICES[key])?.includes(value) === false)
      throw new Error(`its setting “${key}” is damaged`);
    state[key] = isSwitch ? value === "1" : value;
  }
  return { ...(state as unknown as State), given: Object.fromEntries(given) };
}

// The text of a share link, after the `#`. What the browser stores uses it too. docs/web.md gives the format.
import { BLANK, BOX_KEYS, type State } from "./state";

const VERSION = 2;
/** Far more than the longest program and table that the engine takes from a page's user. */
const MOST_BYTES = 8_000_000;
const CHOICES: Record<string, string[] | undefined> = {
  view: ["full", "calculator", "embed"],
  mode: ["write", "pick"],
  dialect: ["default", "roll20", "foundry", "avrae"],
  panel: ["odds", "strategy", "formula", "fit", "check", "roll"],
  digits: ["", "0", "1", "2", "3", "6", "10"],
  measure: ["exactly", "at-least", "at-most"],
  chart: ["auto", "bars", "lines"],
};

function pairsOf(state: State): [string, string][] {
  const plain = Object.entries(state).filter(
    ([key, value]) => typeof value !== "object" && value !== BLANK[key as keyof State],
  );
  return [
    ...plain.map(([key, value]): [string, string] => [key, value === true ? "1" : String(value)]),
    ...BOX_KEYS.flatMap((key) =>
      Object.entries(state[key]).map(([name, value]): [string, string] => [`${key}.${name}`, value]),
    ),
  ];
}

/** Without compression. */
export function encode(state: State): string {
  // The version comes last, so that a link which was cut short is noticed.
  const text = new URLSearchParams([...pairsOf(state), ["v", String(VERSION)]]).toString();
  // Chat programs take these two for emphasis.
  return text.replaceAll("*", "%2A").replaceAll("_", "%5F");
}

/** Compressed, unless that is no shorter. */
export async function encodeBriefly(state: State): Promise<string> {
  const stream = new Blob([JSON.stringify(pairsOf(state))]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const [packed, plain] = [`z=${base64.replaceAll("+", "-").replaceAll("=", "")}&v=${VERSION}`, encode(state)];
  return packed.length < plain.length ? packed : plain;
}

/** Throws unless this release can read it. */
function pairsIn(text: string): URLSearchParams {
  // A link in a sentence, a quotation or a tag often takes what follows with it.
  const pairs = new URLSearchParams(text.replace(/(?<=(?:^|&)v=\d+)[^\d=][^=]*$/, ""));
  const version = Number(pairs.get("v"));
  if (version > VERSION) throw new Error("it was made by a newer Oddsmith; reload the page while online");
  if (version !== 1 && version !== VERSION) throw new Error("its end is missing; ask for the whole link");
  return pairs;
}

/** Version 1 had one `goal` for every roll. For D&D's abilities it was their total, which has its own box now. */
function migrateGoal(pairs: URLSearchParams): void {
  const goal = pairs.get("goal");
  if (goal === null) return;
  const isScore = Number(goal) >= 1 && Number(goal) <= 18;
  pairs.append(pairs.get("roll") === "dnd5e_abilities" && !isScore ? "given.total" : "given.goal", goal);
}

function stateOf(pairs: URLSearchParams): State {
  const state: Record<string, unknown> = { ...BLANK };
  migrateGoal(pairs);
  for (const key of BOX_KEYS) {
    const own = [...pairs].filter(([name]) => name.startsWith(`${key}.`));
    state[key] = Object.fromEntries(own.map(([name, value]) => [name.slice(key.length + 1), value]));
  }
  for (const [key, value] of pairs) {
    if (!Object.hasOwn(BLANK, key) || typeof state[key] === "object") continue;
    const isSwitch = typeof state[key] === "boolean";
    if ((isSwitch ? ["0", "1"] : CHOICES[key])?.includes(value) === false)
      throw new Error(`its setting “${key}” is damaged`);
    state[key] = isSwitch ? value === "1" : value;
  }
  return state as unknown as State;
}

/** For text without compression. Throws an error that says why, rather than open part of it. */
export function decode(text: string): State {
  const pairs = pairsIn(text);
  if (pairs.has("z")) throw new Error("it is compressed; open it as a link");
  return stateOf(pairs);
}

async function unpacked(packed: string): Promise<State> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  let pairs: URLSearchParams;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+")), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(meter);
    const list = (await new Response(stream).json()) as unknown[][];
    // This throws for what is no list, and the constructor for an item that is no pair.
    if (!list.every((pair) => pair.every((part) => typeof part === "string"))) throw new TypeError();
    pairs = new URLSearchParams(list);
  } catch (cause) {
    const why = size > MOST_BYTES ? "it holds more than 8 MB" : "part of it is missing or changed; ask for it again";
    throw new Error(why, { cause });
  }
  return stateOf(pairs);
}

/** For a link of either kind. */
export function decodeLink(text: string): State | Promise<State> {
  const packed = pairsIn(text).get("z");
  return packed === null ? decode(text) : unpacked(packed);
}

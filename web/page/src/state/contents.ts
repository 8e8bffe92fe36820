// What the user entered in a state, apart from how it is viewed.
import { EXAMPLES } from "../examples";
import { decode } from "./link";
import { BLANK, type BoxKey, PICKER_KEYS, type State } from "./state";

export const EXAMPLE_STATES: State[] = EXAMPLES.map((example) => ({ ...BLANK, ...example.state }));

function hasBoxes(key: BoxKey, state: State, other: State): boolean {
  return Object.entries(state[key]).every(([name, value]) => other[key][name] === value);
}

/** For each mode, whether `other` has all that the user entered there in `state`. */
const HOLDS: Record<State["mode"], (state: State, other: State) => boolean> = {
  write: (state, other) =>
    (["program", "table", "vary", "rows", "columns", "parameters", "target"] as const).every(
      (key) => !state[key].trim() || state[key] === other[key],
    ) &&
    (!state.program.trim() || (state.dialect === other.dialect && hasBoxes("set", state, other))),
  pick: (state, other) =>
    !state.roll ||
    state.fresh ||
    (state.roll === other.roll && PICKER_KEYS.every((key) => hasBoxes(key, state, other))),
};

/** Whether all that was entered in the state is also in the others. */
export function isHeldBy(state: State, others: State[]): boolean {
  return Object.values(HOLDS).every((holds) => [BLANK, ...others].some((other) => holds(state, other)));
}

/** Those that cannot be read are left out. */
export function statesOf(links: Iterable<string>): State[] {
  return [...links].flatMap((link) => {
    try {
      return [decode(link)];
    } catch {
      return [];
    }
  });
}

/** After what would be lost with it. */
export function nameFor(state: State): string {
  const isTyped = !isHeldBy({ ...state, roll: "" }, EXAMPLE_STATES);
  const text =
    state.roll && (state.mode === "pick" ? !isTyped || !state.fresh : !isTyped && !state.fresh)
      ? state.roll
      : state.program;
  const line = (text.trim().split("\n", 1)[0] ?? "").replace(/^#\s*/, "");
  return Array.from(line).slice(0, 50).join("") || "Untitled";
}

// The work in hand: where it comes from at the start, and how it is kept from being lost.
import { EXAMPLES, FIRST } from "../examples";
import { notify } from "../messages";
import { decode, encode } from "./link";
import { BLANK, type State, Store } from "./state";
import { read, save, savedPrograms, write } from "./storage";

/** Says why, if it cannot. */
export function tryToDecode(link: string, what: string): State | undefined {
  try {
    return decode(link);
  } catch (error) {
    notify(`${what} could not be opened: ${(error as Error).message}.`);
    return undefined;
  }
}

export function nameFor(state: State): string {
  const text = state.mode === "pick" ? state.roll : state.program;
  return (
    Array.from(text.trim().split("\n", 1)[0] ?? "")
      .slice(0, 50)
      .join("") || "Untitled"
  );
}

function isKept(state: State, next: State): boolean {
  const holds = (other: Partial<State>): boolean =>
    (["program", "table", "vary"] as const).every((key) => !state[key].trim() || state[key] === other[key]);
  const isSaved = (link: string): boolean => {
    try {
      return holds(decode(link));
    } catch {
      return false;
    }
  };
  return holds(next) || EXAMPLES.some((example) => holds(example.state)) || [...savedPrograms().values()].some(isSaved);
}

/** It is the typed text that would be lost, so that is what it opens on. */
function putAside(state: State): string | undefined {
  const written: State = { ...state, mode: state.program.trim() ? "write" : state.mode };
  return save(nameFor(written), encode(written));
}

/** Replaces the work in hand, and first saves anything that the user typed and has nowhere else. */
export function open(store: Store, next: State): boolean {
  if (!isKept(store.state, next)) {
    const name = putAside(store.state);
    if (name) notify(`Your earlier work is under Saved, as “${name}”.`);
    else if (!confirm("This browser would not save your work. Replace it anyway?")) return false;
  }
  store.set(next);
  return true;
}

export function startWork(): Store {
  // A tab that is reloaded gets its own work back, whatever other tabs have done since.
  const kept = read("work", "sessionStorage") ?? read("work");
  const earlier = kept === undefined ? undefined : tryToDecode(kept, "Your earlier work, which is now under Saved,");
  if (kept !== undefined && !earlier) save("Earlier work", kept);
  const store = new Store(earlier ?? { ...BLANK, ...FIRST });
  const followLink = (): void => {
    const linked = location.hash.length > 1 && tryToDecode(location.hash.slice(1), "This link");
    if (!linked || !open(store, linked)) return;
    // The address would go stale with the next key, and a reload would then bring the old text back.
    history.replaceState(null, "", location.pathname + location.search);
  };
  followLink();
  addEventListener("hashchange", followLink);
  let warned = false;
  let lastSeen = kept;
  store.watch((state) => {
    // All tabs share this place, so another tab's work is moved out of it first.
    const found = read("work");
    const others = found !== undefined && found !== lastSeen && tryToDecode(found, "Another tab's work");
    if (others && !isKept(others, state)) putAside(others);
    const link = (lastSeen = encode(state));
    write("work", link, "sessionStorage");
    if (write("work", link) || warned) return;
    warned = true;
    notify("This browser will not keep your work over a reload. Use Share to keep it as a link.");
  });
  return store;
}

// Saved programs, each under the name that the user gave it.
import { decode } from "./link";
import { askToPersist, read, readAll, write } from "./storage";

const SAVED = "saved.";

/** The link of each, by name. */
export function documents(): Map<string, string> {
  return readAll(SAVED);
}

export function documentLink(name: string): string | undefined {
  return read(SAVED + name);
}

/** With no link, deletes it. False if the browser would not. */
export function putDocument(name: string, link: string | undefined): boolean {
  askToPersist();
  return write(SAVED + name, link);
}

/** The name, or a numbered one if that holds another program. */
export function freeName(wanted: string, link: string): string {
  let name = wanted;
  for (let copy = 2; (documentLink(name) ?? link) !== link; copy++) name = `${wanted} (${copy})`;
  return name;
}

export function hasImports(program: string): boolean {
  return /(^|;)\s*import\s*["“]/im.test(program);
}

/** The text of each that can be imported. One in another notation would be misread, so it is left out. */
export function importable(): Record<string, string> {
  const texts = [...documents()].flatMap(([name, link]): [string, string][] => {
    try {
      const { program, dialect, mode, own } = decode(link);
      return dialect === "default" && (mode === "write" || own) ? [[name, program]] : [];
    } catch {
      return [];
    }
  });
  return Object.fromEntries([...texts.map(([name, text]): [string, string] => [`${name}.dice`, text]), ...texts]);
}

// The format `layout`, which the web page draws from. Unlike the other formats, it may change in any release.
// Show the texts, whose digits are guaranteed, and use the numbers only to draw.

/** A place along an axis. They are evenly spaced. */
export interface Slot {
  text: string;
  number: number | null;
  /** It holds all the outcomes past one end. */
  tail: boolean;
}

interface Picture {
  title: string;
  note: string;
  /** The values are chances, from 0 to 1. */
  chances: boolean;
  across: string;
}

export interface Plot extends Picture {
  kind: "bars" | "lines";
  up: string;
  slots: Slot[];
  curves: { name: string; values: number[]; texts: string[] }[];
}

export interface HeatMap extends Picture {
  kind: "heat";
  down: string;
  columns: Slot[];
  rows: Slot[];
  /** Row by row. */
  values: number[];
  texts: string[];
}

export interface Sheet {
  caption: string;
  header: string[];
  rows: string[][];
  /** How many columns name the row. */
  keys: number;
  /** A chance for each row to draw beside it, or none. */
  bars: number[];
}

export interface Section {
  headings: string[];
  readings: string[];
  summary: string;
  lines: string[];
  charts: (Plot | HeatMap)[];
  tables: Sheet[];
  notes: string[];
}

export interface Layout {
  sections: Section[];
}

export interface RolledDie {
  face: string;
  replaced?: string[];
  parts?: string[];
  exploded?: boolean;
  dropped?: boolean;
  score?: number;
}

/** What `roll` gives in place of a `Layout`. */
export interface RollLayout {
  results: {
    name: string;
    rolls: { text: string; luck: string; throws: { name: string; dice: RolledDie[] }[] }[];
    notes: string[];
  }[];
}

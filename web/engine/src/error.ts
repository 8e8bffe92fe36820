/** Both count from 1, and a column is a Unicode character. */
export interface Place {
  line: number;
  column: number;
}

export interface Diagnostic {
  /** The whole text: the place, the line with a caret, the cause and the likely fix. */
  message: string;
  /** `internal` is a fault in Oddsmith itself. */
  kind: "mistake" | "limit" | "internal";
  cause: string;
  /** Empty if none is likely. */
  fix: string;
  /** The import that the places are in, or empty. */
  file: string;
  start: Place | null;
  /** Just past the text at fault. */
  end: Place | null;
}

/** A mistake in a program or a call, or a limit that was reached. */
export class OddsmithError extends Error {
  override readonly name = "OddsmithError";

  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message.trimEnd());
  }
}

/** For an error that is found outside the module, and so has no place in a program. */
export function errorOf(kind: Diagnostic["kind"], cause: string, fix: string): OddsmithError {
  return new OddsmithError({
    message: `error: ${cause}\n  fix: ${fix}`,
    kind,
    cause,
    fix,
    file: "",
    start: null,
    end: null,
  });
}

// Runs the WebAssembly module. ../exports.cpp is the other side.
import { errorOf, type OddsmithError } from "./error.js";
import type { Options } from "./options.js";
import { instantiate, isFullStack, nameOfTrap } from "./wasi.js";

interface Exports {
  nesting(): number;
  memory: WebAssembly.Memory;
  _initialize(): void;
  prepare(size: number): number;
  answer(): number;
}

/** A module's memory never shrinks, so one that has grown past this is replaced. */
const ROOMY = 128 << 20;

/** Carries what `progress` threw out through the module, so that it is not taken for a trap. */
class CallersError extends Error {}

export class Instance {
  #exports: Exports | undefined;
  #progress: Options["progress"];
  #busy = false;

  constructor(private readonly module: WebAssembly.Module) {}

  answer(request: string, progress?: Options["progress"]): string {
    if (this.#busy) throw new Error("`progress` must not call the engine that it reports on");
    const exports = this.#exports ?? this.#start();
    // It is kept only if it returns, because a trap leaves its memory in an unknown state.
    this.#exports = undefined;
    this.#progress = progress;
    this.#busy = true;
    let start: number;
    try {
      const bytes = new TextEncoder().encode(request);
      const place = exports.prepare(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer).set(bytes, place);
      start = exports.answer() >>> 0;
    } catch (error) {
      throw error instanceof CallersError ? error.cause : errorForTrap(error, exports.nesting());
    } finally {
      this.#busy = false;
    }
    if (exports.memory.buffer.byteLength <= ROOMY) this.#exports = exports;
    const rest = new Uint8Array(exports.memory.buffer, start);
    return decode(rest.subarray(0, rest.indexOf(0)));
  }

  #start(): Exports {
    const progress = (done: number, all: number): void => {
      try {
        this.#progress?.(done, all);
      } catch (cause) {
        throw new CallersError("", { cause });
      }
    };
    const exports = instantiate(this.module, { progress }) as unknown as Exports;
    exports._initialize();
    return exports;
  }
}

/** The engine refuses by itself whatever passes a limit, so a trap is its own fault, with one exception. */
function errorForTrap(error: unknown, nesting: number): OddsmithError {
  const what = nameOfTrap(error);
  if (isFullStack(what, nesting))
    return errorOf("limit", "this is nested more deeply than the stack here allows", "flatten it, or use the command");
  return errorOf("internal", `Oddsmith itself failed: ${what}`, "report it, with the program that met it");
}

function decode(reply: Uint8Array): string {
  try {
    return new TextDecoder().decode(reply);
  } catch {
    const cause = `the output has ${String(reply.length)} bytes, which is more than a string can hold here`;
    throw errorOf("limit", cause, "ask for fewer rows, or use the command");
  }
}

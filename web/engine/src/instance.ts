// Runs the WebAssembly module. ../exports.cpp is the other side.
import { OddsmithError } from "./error.js";
import type { Options } from "./options.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  prepare(size: number): number;
  answer(): number;
}

/** A module's memory never shrinks, so one that has grown past this is replaced. */
const ROOMY = 128 << 20;
const NOT_SUPPORTED = 52;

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
    try {
      const bytes = new TextEncoder().encode(request);
      const place = exports.prepare(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer).set(bytes, place);
      const start = exports.answer() >>> 0;
      const rest = new Uint8Array(exports.memory.buffer, start);
      const reply = new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
      if (exports.memory.buffer.byteLength <= ROOMY) this.#exports = exports;
      return reply;
    } catch (error) {
      if (!isExhaustion(error)) throw error;
      const cause = "this needs more stack or memory than WebAssembly has here";
      const fix = "flatten it, use fewer or smaller dice, or use the command";
      const message = `error: ${cause}\n  fix: ${fix}`;
      throw new OddsmithError({ message, kind: "limit", cause, fix, start: null, end: null });
    } finally {
      this.#busy = false;
    }
  }

  #start(): Exports {
    const view = (): DataView => new DataView(exports.memory.buffer);
    const provided: Record<string, (...values: never[]) => unknown> = {
      progress: (done: number, all: number) => this.#progress?.(done, all),
      clock_time_get: (_clock: number, _precision: bigint, place: number) => {
        view().setBigUint64(place >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        for (const place of [count, size]) view().setUint32(place >>> 0, 0, true);
        return 0;
      },
      environ_get: () => 0,
      proc_exit: () => {
        throw new WebAssembly.RuntimeError("exit");
      },
    };
    // The C library also asks for files, which the engine never uses.
    const imports: WebAssembly.Imports = {};
    for (const { module, name } of WebAssembly.Module.imports(this.module))
      (imports[module] ??= {})[name] = provided[name] ?? (() => NOT_SUPPORTED);
    const exports = new WebAssembly.Instance(this.module, imports).exports as unknown as Exports;
    exports._initialize();
    return exports;
  }
}

/** Hosts differ in how they report a full stack; Firefox's name for it is not standard. */
function isExhaustion(error: unknown): boolean {
  return error instanceof Error && ["RangeError", "RuntimeError", "InternalError"].includes(error.name);
}

// What a module's C library asks of its host.

export type Imports = Record<string, (...values: never[]) => unknown>;

const NOT_SUPPORTED = 52;
/** A stack that fills at fewer levels of nesting than this was not filled by the program. */
const DEEP = 100;

/** Starts the module with its `own` imports. `tick` is called whenever it reads the clock. */
export function instantiate(module: WebAssembly.Module, own: Imports, tick?: () => void): WebAssembly.Exports {
  const view = (): DataView => new DataView((exports.memory as WebAssembly.Memory).buffer);
  const provided: Imports = {
    clock_time_get: (_clock: number, _precision: bigint, place: number) => {
      tick?.();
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
    ...own,
  };
  // The C library also asks for files, which the engine never uses.
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module))
    (imports[group] ??= {})[name] = provided[name] ?? (() => NOT_SUPPORTED);
  const { exports } = new WebAssembly.Instance(module, imports);
  return exports;
}

export function nameOfTrap(error: unknown): string {
  return error instanceof Error ? error.message : "an exception was not caught";
}

/** Hosts have no standard name for a full stack. */
export function isFullStack(trap: string, nesting: number): boolean {
  return nesting >= DEEP && /call stack|too much recursion/i.test(trap);
}

// What passes between the main thread, which does all input and output, and the worker, which runs the module.

export interface Request {
  name: string;
  word: string;
  bytes: Uint8Array;
}

export interface Reply {
  failed: boolean;
  bytes: Uint8Array;
}

export interface Setup {
  module: WebAssembly.Module;
  /** Shared memory, with a flag at each of the places below. */
  flags: Int32Array;
}

export const REPLIED = 0;
export const INTERRUPTED = 1;

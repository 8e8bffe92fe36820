// Runs the command's module, and waits while the main thread does what that asks. cli/system/node.cpp is the other side.
import { randomFillSync } from "node:crypto";
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";

import { instantiate, isFullStack, nameOfTrap } from "../wasi.js";
import { INTERRUPTED, REPLIED, type Reply, type Request, type Setup } from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  nesting(): number;
  _start(): void;
}

const STANDARD_ERROR = "2";
const LIMIT = 3;
/** The module's own stack holds this many levels of nesting. To pass its end is a trap like any other. */
const SAFE_NESTING = 4000;

const { module, flags } = workerData as Setup;
const port = parentPort as MessagePort;
let reply: Reply = { failed: false, bytes: new Uint8Array() };
let interruptPlace = 0;

function bytesAt(place: number, size?: number): Uint8Array {
  return new Uint8Array(exports.memory.buffer, place >>> 0, size);
}

function textAt(place: number): string {
  return new TextDecoder().decode(bytesAt(place, bytesAt(place).indexOf(0)));
}

function passOnInterrupt(): void {
  if (Atomics.exchange(flags, INTERRUPTED, 0) !== 0) bytesAt(interruptPlace)[0] = 1;
}

function ask(request: Request): void {
  Atomics.store(flags, REPLIED, 0);
  port.postMessage(request);
  while (Atomics.load(flags, REPLIED) === 0) Atomics.wait(flags, REPLIED, 0);
  reply = receiveMessageOnPort(port)?.message as Reply;
  passOnInterrupt();
}

const exports = instantiate(
  module,
  {
    ask: (name: number, word: number, bytes: number, size: number) => {
      ask({ name: textAt(name), word: textAt(word), bytes: bytesAt(bytes, size >>> 0).slice() });
      return reply.failed ? -1 - reply.bytes.length : reply.bytes.length;
    },
    take: (place: number) => {
      bytesAt(place).set(reply.bytes);
    },
    catch_interrupts: (place: number) => (interruptPlace = place),
    random_get: (place: number, size: number) => {
      randomFillSync(bytesAt(place, size));
      return 0;
    },
    // The arguments come through `ask`.
    args_sizes_get: (count: number, size: number) => {
      for (const place of [count, size]) bytesAt(place, 4).fill(0);
      return 0;
    },
    proc_exit: (status: number) => process.exit(status),
  },
  passOnInterrupt,
) as unknown as Exports;

try {
  exports._start();
} catch (error) {
  const trap = nameOfTrap(error);
  const cause =
    isFullStack(trap, exports.nesting()) || exports.nesting() > SAFE_NESTING
      ? "this is nested more deeply than the stack here allows\n  fix: flatten it, or use a native build"
      : `Oddsmith itself failed, which is a fault worth reporting: ${trap}`;
  ask({ name: "write", word: STANDARD_ERROR, bytes: new TextEncoder().encode(`error: ${cause}\n`) });
  process.exit(LIMIT);
}

#!/usr/bin/env node
// The command. It runs in a worker, which can have a deep stack, and which leaves this thread free for Ctrl-C.
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import { INTERRUPTED, REPLIED, type Reply, type Request, type Setup } from "./protocol.js";
import { causeOf, systemFor } from "./system.js";

const setup: Setup = {
  module: await WebAssembly.compile(await readFile(new URL("../command.wasm", import.meta.url))),
  flags: new Int32Array(new SharedArrayBuffer(8)),
};
const system = systemFor(() => Atomics.store(setup.flags, INTERRUPTED, 1));

async function replyTo({ name, word, bytes }: Request): Promise<Reply> {
  try {
    const reply = (await system[name]?.(word, Buffer.from(bytes.buffer))) ?? "";
    return { failed: false, bytes: typeof reply === "string" ? Buffer.from(reply) : reply };
  } catch (error) {
    return { failed: true, bytes: Buffer.from(causeOf(error)) };
  }
}

const worker = new Worker(new URL("worker.js", import.meta.url), {
  workerData: setup,
  resourceLimits: { stackSizeMb: 64 },
});
worker.on("message", (request: Request) => {
  void replyTo(request).then((reply) => {
    worker.postMessage(reply);
    Atomics.store(setup.flags, REPLIED, 1);
    Atomics.notify(setup.flags, REPLIED);
  });
});
worker.on("exit", (status) => process.exit(status));

// Node cannot fetch a file.
import { readFile } from "node:fs/promises";

import { Engine } from "./engine.js";

export * from "./index.js";

export async function load(address: URL | string = new URL("./oddsmith.wasm", import.meta.url)): Promise<Engine> {
  return new Engine(await WebAssembly.compile(await readFile(address)));
}

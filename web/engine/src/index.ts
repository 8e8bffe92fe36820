import { Engine } from "./engine.js";

export { Engine, type Programs } from "./engine.js";
export { type Diagnostic, OddsmithError, type Place } from "./error.js";
export type * from "./layout.js";
export type * from "./options.js";
export type * from "./results.js";

/** Gets the engine ready. Give the address of `oddsmith.wasm` if it is not beside this file. */
export async function load(address: URL | string = new URL("./oddsmith.wasm", import.meta.url)): Promise<Engine> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${String(address)} could not be loaded: ${String(response.status)}`);
  return new Engine(await WebAssembly.compile(await response.arrayBuffer()));
}

import { readFile } from "node:fs/promises";
import { Engine } from "./engine.js";

export * from "./index.js";

/** Compiles the WebAssembly that comes with the package. */
export async function load(): Promise<Engine> {
  return new Engine(await WebAssembly.compile(await readFile(new URL("ninefold.wasm", import.meta.url))));
}

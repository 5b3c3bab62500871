import { Engine } from "./engine.js";

export * from "./index.js";

/** Fetches and compiles the WebAssembly that comes with the package. */
export async function load(): Promise<Engine> {
  const reply = await fetch(new URL("./ninefold.wasm", import.meta.url));
  if (!reply.ok) throw new Error(`cannot fetch ${reply.url}: status ${reply.status}`);
  // Streaming needs the right content type, which an app's own file server may not give.
  return new Engine(await WebAssembly.compile(await reply.arrayBuffer()));
}

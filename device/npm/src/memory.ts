// Carries bytes in and out of WebAssembly.

export interface Exports {
  memory: WebAssembly.Memory;
  ninefold_allocate(length: number): number;
  ninefold_call(request: number, length: number, responseLength: number): number;
  ninefold_free(bytes: number, length: number): void;
}

const LENGTH_BYTES = 4;

export function instantiate(module: WebAssembly.Module): Exports {
  return new WebAssembly.Instance(module).exports as unknown as Exports;
}

/** A call can grow the memory, which replaces its buffer, so no view outlives one. */
export function exchange(wasm: Exports, request: Uint8Array): Uint8Array {
  const room = LENGTH_BYTES + request.length;
  const input = wasm.ninefold_allocate(room);
  new Uint8Array(wasm.memory.buffer).set(request, input + LENGTH_BYTES);
  const output = wasm.ninefold_call(input + LENGTH_BYTES, request.length, input);
  const length = new DataView(wasm.memory.buffer).getUint32(input, true);
  const response = new Uint8Array(wasm.memory.buffer).slice(output, output + length);
  wasm.ninefold_free(output, length);
  wasm.ninefold_free(input, room);
  return response;
}

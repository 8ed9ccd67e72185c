/** Answers requests with WebAssembly. The first message is the compiled module; a crash is answered with `null`. */

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, respond(): number, length(): number }} Exports */

/** @type {Exports} */
let wasm;

/** @param {string} request */
function respond(request) {
  const bytes = new TextEncoder().encode(request);
  // A call may grow the memory, which replaces its buffer. Addresses arrive as signed numbers.
  const room = wasm.reserve(bytes.length) >>> 0;
  new Uint8Array(wasm.memory.buffer).set(bytes, room);
  const reply = wasm.respond() >>> 0;
  return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, reply, wasm.length()));
}

self.onmessage = (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  if (typeof data !== "string") {
    wasm = /** @type {Exports} */ (new WebAssembly.Instance(data, { host: { now: () => performance.now() } }).exports);
    return;
  }
  try {
    self.postMessage(respond(data));
  } catch {
    self.postMessage(null);
  }
};

/** Sends requests to gridproof: to the program that serves the page, or else to WebAssembly in workers. */

/** @import { Replies } from "./types.js" */
/** @typedef {(request: string, signal?: AbortSignal) => Promise<string>} Transport */

/** A request that got no answer. */
export class Refusal extends Error {
  /** @param {string} message @param {{ line: number, column: number, length: number }} [place] */
  constructor(message, place) {
    super(message);
    this.place = place;
  }
}

/** @type {Transport} */
async function overHttp(body, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    return await (await fetch("api", { method: "POST", headers, body, signal })).text();
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error("gridproof serve does not answer. Your puzzle is kept; start it again.", { cause: error });
  }
}

/** So many workers wait with the module loaded, so that cancelling one costs the next request nothing. */
const SPARE_WORKERS = 2;

/** @returns {Promise<Transport>} */
async function inWorkers() {
  const response = await fetch("gridproof.wasm");
  if (!response.ok) throw new Error("gridproof.wasm is missing beside the page.");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const start = () => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(module);
    return worker;
  };
  const idle = Array.from({ length: SPARE_WORKERS }, start);
  return (request, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = idle.pop() ?? start();
      // WebAssembly cannot be interrupted from outside, so a worker that is not wanted is ended.
      /** @param {unknown} reason */
      const discard = (reason) => {
        signal?.removeEventListener("abort", cancel);
        worker.terminate();
        if (idle.length < SPARE_WORKERS) idle.unshift(start());
        reject(reason);
      };
      const cancel = () => discard(signal?.reason);
      const crashed = () => discard(new Error("The solver crashed, perhaps for lack of memory. Your puzzle is kept."));
      signal?.addEventListener("abort", cancel);
      worker.onerror = crashed;
      worker.onmessage = ({ data }) => {
        if (typeof data !== "string") return crashed();
        signal?.removeEventListener("abort", cancel);
        idle.push(worker);
        resolve(data);
      };
      worker.postMessage(request);
    });
}

/** @returns {Promise<Transport>} */
async function connect() {
  const server = await fetch("api")
    .then((response) => response.json())
    .catch(() => undefined);
  return server?.threads ? overHttp : inWorkers();
}

const transport = connect();

/**
 * @template {keyof Replies} Command
 * @param {Command} command
 * @param {object} options
 * @param {AbortSignal} [signal] Cancels the work.
 * @returns {Promise<Replies[Command]>}
 */
export async function ask(command, options, signal) {
  const reply = JSON.parse(await (await transport)(JSON.stringify({ command, ...options }), signal));
  signal?.throwIfAborted();
  if (reply.error) throw new Refusal(reply.error, reply.place);
  return reply;
}

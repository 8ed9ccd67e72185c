/** Keeps each puzzle in the browser under an id of its own, and the present one in the address. */

import { notify } from "./dom.js";

/** @typedef {{ id: string, text: string, title: string, time: number }} Saved */

const PREFIX = "gridproof:puzzle:";
const OWN_ID = "gridproof:id";
const IN_ADDRESS = "#puzzle=";
/** The limit of one puzzle's text. */
export const MAX_TEXT = 32 << 20;

/** The id that this tab writes to. No other tab holds its lock. */
let id = "";
let release = () => {};
let hasWarned = false;

/** @param {string} wanted @returns {Promise<boolean>} Whether this tab now has the id to itself. */
function claim(wanted) {
  release();
  id = wanted;
  return new Promise((resolve) => {
    // Locks need https or localhost. Without them a puzzle is always reopened as a copy.
    if (!navigator.locks) return resolve(false);
    /** @param {Lock | null} lock */
    const hold = (lock) => {
      resolve(lock !== null);
      return new Promise((done) => {
        release = () => done(undefined);
      });
    };
    navigator.locks.request(PREFIX + wanted, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

/** From now on, saves go to a new place, so the puzzle so far stays as it is. */
export async function startAfresh() {
  await claim(crypto.getRandomValues(new Uint32Array(2)).join("-"));
}

/** Goes on with a saved puzzle, or with a copy if another tab has it open. @param {Saved} saved */
export async function resume(saved) {
  if (saved.id !== id && !(await claim(saved.id))) await startAfresh();
}

/** @returns {Saved[]} The latest first. */
export function savedPuzzles() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** @param {Saved} saved */
export const forget = (saved) => localStorage.removeItem(PREFIX + saved.id);

/** @param {string} text @param {string} title */
export function save(text, title) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ id, text, title, time: Date.now() }));
    sessionStorage.setItem(OWN_ID, id);
  } catch {
    if (!hasWarned) notify("This browser cannot keep your work. Use Share to save the puzzle file.");
    hasWarned = true;
  }
  showInAddress(text);
}

let latest = "";

/** @param {string} text */
async function showInAddress(text) {
  latest = text;
  const address = await addressOf(text);
  // The state tells a return to this page from a link that was opened.
  if (text === latest) history.replaceState({ id }, "", address);
}

/** @param {string} text @returns {Promise<string>} A link to this page that holds the puzzle. */
export async function addressOf(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + IN_ADDRESS + data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} address @returns {Promise<string | undefined>} The puzzle in a link to this page. */
export async function puzzleIn(address) {
  const data = /^\S*#puzzle=([\w-]+)$/.exec(address.trim())?.[1];
  if (!data) return undefined;
  let length = 0;
  const capped = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      length += chunk.length;
      if (length > MAX_TEXT) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped);
    return await new Response(unpacked).text();
  } catch {
    throw new Error("The link is damaged or cut off, or holds more than the limit of 32 MiB.");
  }
}

/** @returns {Saved | undefined} What this tab had before a reload; in a new tab with no link, the latest puzzle. */
export function interrupted() {
  const saved = savedPuzzles();
  // The address and its state are written late, so a reload just after an edit cannot go by them.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isOwn = (/** @type {Saved} */ one) =>
    one.id === (navigation?.type === "reload" ? sessionStorage.getItem(OWN_ID) : history.state?.id);
  return saved.find(isOwn) ?? (location.hash ? undefined : saved[0]);
}

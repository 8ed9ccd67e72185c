/** The questions that are a click away: counting, the explanation, and finishing a draft. */

import { board } from "./board.js";
import { aside, button, byId, element, fill, heading, isCancelled, messageOf, paragraph, row } from "./dom.js";
import { puzzle } from "./puzzle.js";
import { ask } from "./solver.js";

/** @import { Child } from "./dom.js" */

const COUNT_SECONDS = 20;
const SECONDS = 60;
/** @type {Record<string, string>} */
const ENDINGS = {
  solved: "That solves it.",
  contradiction: "So there is no solution.",
  open: "Logic goes no further: every candidate left is in some solution.",
  fogged: "Nothing more follows from what the fog shows.",
};

let work = new AbortController();

function clear() {
  work.abort();
  work = new AbortController();
  fill(byId("extra"));
}

/** @param {string} title @param {(signal: AbortSignal) => Promise<Child[]>} find */
async function run(title, find) {
  clear();
  const [{ signal }, extra] = [work, byId("extra")];
  fill(extra, heading(title), row(aside("Working…"), button("Stop", clear, "chip")));
  const caveat = Boolean(puzzle.view?.skipped.length) && aside("This covers only the rules that were applied.");
  try {
    const contents = await find(signal);
    if (!signal.aborted) fill(extra, heading(title), ...contents, caveat);
  } catch (error) {
    if (!isCancelled(error)) fill(extra, heading(title), paragraph(messageOf(error)));
  }
}

/** @param {AbortSignal} signal */
async function count(signal) {
  const { count, exact } = await ask("count", { puzzle: puzzle.text, timeout: COUNT_SECONDS }, signal);
  const number = count.toLocaleString("en");
  return [
    paragraph(exact ? `Exactly ${number}.` : `At least ${number}; counting stopped after ${COUNT_SECONDS} seconds.`),
  ];
}

/** @param {AbortSignal} signal */
async function explain(signal) {
  const { steps, ending } = await ask("explain", { puzzle: puzzle.text, pictures: true, timeout: SECONDS }, signal);
  const end = ENDINGS[ending] ?? "The next step is beyond this grader.";
  if (!steps.length) return [paragraph(end)];
  const [words, place] = [element("div"), element("span")];
  const [back, next] = [button("Back", () => show(number - 1)), button("Next", () => show(number + 1))];
  let number = 0;
  /** @param {number} wanted */
  const show = (wanted) => {
    number = Math.max(0, Math.min(wanted, steps.length - 1));
    const { technique, text, picture } = steps[number];
    place.textContent = `Step ${number + 1} of ${steps.length}`;
    fill(words, paragraph(element("strong", {}, `${technique}. `), text), number === steps.length - 1 && aside(end));
    board.show(picture);
  };
  show(0);
  return [row(back, next, place), words];
}

/** @param {AbortSignal} signal */
async function finish(signal) {
  const seed = Math.floor(Math.random() * 2 ** 31);
  const draft = puzzle.text;
  const { text, reason } = await ask("set", { puzzle: draft, seed, timeout: SECONDS }, signal);
  if (!text) return [paragraph(reason ?? "No puzzle was found.")];
  await puzzle.rewrite((now) => ask("edit", { puzzle: now, changes: now === draft ? [{ update: text }] : [] }));
  return [];
}

export function listenForActions() {
  byId("count").onclick = () => run("Solutions", count);
  byId("explain").onclick = () => run("Explanation", explain);
  byId("finish").onclick = () => run("Finishing the draft", finish);
  puzzle.addEventListener("stale", clear);
}

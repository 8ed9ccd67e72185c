/** The live answer: the verdict after each change, and then whatever a setter would ask next. */

import { board } from "./board.js";
import { LISTED, pointing } from "./clues.js";
import { aside, button, byId, element, fill, heading, isCancelled, messageOf, paragraph, row } from "./dom.js";
import { goToFault } from "./panels.js";
import { puzzle } from "./puzzle.js";
import { ask } from "./solver.js";

/** @import { Child } from "./dom.js" */
/** @import { Clue, Given, Replies, Verdict } from "./types.js" */
/** @typedef {<Command extends keyof Replies>(command: Command, options?: object) => Promise<Replies[Command]>} Ask */

/** For each question, in seconds, until the user asks for more. */
const PATIENCE = 10;
/** @type {Record<Verdict, string>} */
const VERDICTS = { unique: "✓ Unique", multiple: "△ Several solutions", none: "✕ No solution", unknown: "? Unknown" };
/** @type {Record<Verdict, string>} */
const IN_PART = {
  unique: "one solution",
  multiple: "several solutions",
  none: "no solution",
  unknown: "an unknown number of solutions",
};

let work = new AbortController();

/** @param {string} state @param {string} headline @param {Child[]} detail */
function announce(state, headline, ...detail) {
  const verdict = byId("verdict");
  verdict.dataset.state = state;
  fill(verdict, element("strong", {}, headline), " ", element("span", {}, ...detail));
}

/** @param {Verdict} verdict @param {Child[]} detail */
function announceVerdict(verdict, ...detail) {
  if (puzzle.view?.skipped.length)
    announce("skipped", "No verdict: rules were skipped.", `The others have ${IN_PART[verdict]}.`);
  else announce(verdict, VERDICTS[verdict], ...detail);
}

/** Adds a finding that says "working" until its contents are in. @param {string} title @param {() => Promise<Child[]>} find */
async function finding(title, find) {
  const contents = element("div", {}, aside("Working…"));
  byId("findings").append(heading(title), contents);
  try {
    fill(contents, ...(await find()));
  } catch (error) {
    if (isCancelled(error)) throw error;
    fill(contents, aside(messageOf(error)));
  }
}

/** @param {Clue[]} clues @param {"delete" | "switch_off"} action */
function chips(clues, action) {
  return row(
    ...clues.slice(0, LISTED).map((clue) =>
      pointing(
        button(clue.id, () => puzzle.change({ [action]: clue.id }), "chip"),
        clue.cells,
      ),
    ),
  );
}

/** @param {string} label @param {Given[]} givens */
function givensChip(label, givens) {
  const changes = givens.map(({ cell, digit }) => ({ given: { cells: [cell], digit } }));
  return pointing(
    button(label, () => puzzle.change(...changes), "chip"),
    givens.map((given) => given.cell),
  );
}

/** @param {boolean} exact */
const unfinished = (exact) => !exact && aside("Time ran out, so this is incomplete.");

/** @param {Ask} asked */
async function followSeveral(asked) {
  const candidates = await asked("candidates", { board: true });
  board.show(candidates.board);
  announceVerdict(
    "multiple",
    candidates.exact ? "Small digits occur in some solution." : "Grey digits are still undecided.",
  );
  byId("verdict").dataset.drawn = "true";
  await finding("To make it unique", async () => {
    const { singles = [], together = [], exact = false } = (await asked("candidates", { settle: true })).settle ?? {};
    /** @param {Given} given */
    const spelt = ({ cell, digit }) => `${cell}=${digit}`;
    if (singles.length) {
      return [
        paragraph("Any one of these givens does. Click to add it."),
        row(...singles.slice(0, LISTED).map((given) => givensChip(spelt(given), [given]))),
        unfinished(exact),
      ];
    }
    if (!together.length) return [exact && paragraph("No givens do."), unfinished(exact)];
    return [
      paragraph("No single given does. These do together:"),
      aside(together.map(spelt).join(" ")),
      row(givensChip(`Add these ${together.length}`, together)),
    ];
  });
}

/** @param {Ask} asked */
async function followNone(asked) {
  await finding("Clash", async () => {
    const why = await asked("why", { board: true });
    board.show(
      why.board,
      why.clash.flatMap((clue) => clue.cells),
    );
    if (!why.clash.length)
      return [why.exact && paragraph("The board cannot be filled even without clues."), unfinished(why.exact)];
    announceVerdict("none", "The clues with a corner mark clash.");
    const repairs = why.repairs.length
      ? [paragraph("Switching off any one of these repairs it."), chips(why.repairs, "switch_off")]
      : [];
    return [
      paragraph("These cannot all hold. Click one to switch it off."),
      chips(why.clash, "switch_off"),
      ...repairs,
      unfinished(why.exact),
    ];
  });
  await finding("If one clue is wrong", async () => {
    const { liars, exact } = await asked("liar");
    const lines = liars.slice(0, LISTED).map(({ clues, solutions }) => {
      const said = (solutions[0]?.liars ?? []).map((liar) => `${liar.id} ${liar.found}`).join("; ");
      return pointing(
        element("p", { className: "bad" }, said),
        clues.flatMap((clue) => clue.cells),
      );
    });
    return [...lines, exact && !liars.length && paragraph("Changing one clue is not enough."), unfinished(exact)];
  });
}

/** @param {Ask} asked @param {Replies["check"]} checked */
async function followUnique(asked, { solutions, key }) {
  const liars = solutions[0].liars ?? [];
  if (liars.length) {
    await finding("Liars", async () =>
      liars.map((liar) => pointing(paragraph(`${liar.id} ${liar.found}`), liar.cells)),
    );
  }
  if (key === "differs") {
    await finding("Answer key", async () => [
      paragraph("The solution is not the file's answer key."),
      row(button("Remove the key", () => puzzle.change("drop_key"), "chip")),
    ]);
  }
  const confirmed = await asked("check", { confirm: true });
  const basis = confirmed.engines.length > 1 ? "Two engines agree." : "";
  announceVerdict("unique", `Exactly one solution${key === "differs" ? ", but not the answer key" : ""}. ${basis}`);
  await Promise.all([
    finding("Grade", async () => {
      const { grade } = await asked("explain", { steps: 1 });
      if (!grade.solved) return [paragraph("None: the explanation stops short of the solution.")];
      return [paragraph(element("strong", {}, grade.band), ` (score ${grade.score.toFixed(1)})`)];
    }),
    finding("Spare clues", async () => {
      const { spare, exact } = await asked("spare");
      if (!spare.length) return [exact && paragraph("None: every clue is needed."), unfinished(exact)];
      return [paragraph("Each of these can go. Click one to delete it."), chips(spare, "delete"), unfinished(exact)];
    }),
  ]);
}

function stop() {
  work.abort();
  work = new AbortController();
  delete byId("verdict").dataset.drawn;
  announce("working", "Working…");
  fill(byId("findings"));
}

/** @param {number} timeout */
async function answer(timeout) {
  stop();
  if (puzzle.fault) return announce("error", "The file cannot be read.", button("Show the place", goToFault, "chip"));
  const [{ signal }, text] = [work, puzzle.text];
  /** @type {Ask} */
  const asked = (command, options) => ask(command, { puzzle: text, timeout, ...options }, signal);
  try {
    const checked = await asked("check", { board: true });
    const longer = button("Try for longer", () => answer(10 * timeout), "chip");
    announceVerdict(
      checked.verdict,
      ...(checked.verdict === "unknown" ? [`Not settled in ${timeout} seconds. `, longer] : []),
    );
    if (checked.verdict === "multiple") return await followSeveral(asked);
    if (checked.verdict === "unique")
      board.show(
        checked.board,
        checked.solutions[0].liars?.flatMap((liar) => liar.cells),
      );
    byId("verdict").dataset.drawn = "true";
    if (checked.verdict === "unique") await followUnique(asked, checked);
    if (checked.verdict === "none") await followNone(asked);
  } catch (error) {
    if (!isCancelled(error))
      announce(
        "error",
        "No answer.",
        `${messageOf(error)} `,
        button("Try again", () => answer(timeout), "chip"),
      );
  }
}

export function answerEachChange() {
  puzzle.addEventListener("stale", stop);
  puzzle.addEventListener("change", () => answer(PATIENCE));
}

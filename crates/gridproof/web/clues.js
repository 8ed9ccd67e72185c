/** The list of clues, and what was skipped. */

import { board } from "./board.js";
import { aside, button, byId, element, fill, heading, labelled, paragraph, row, showDialog } from "./dom.js";
import { showPanel } from "./panels.js";
import { puzzle } from "./puzzle.js";
import { ask } from "./solver.js";

/** @import { Item, ShownClue } from "./types.js" */

/** Longer lists are cut, so that a huge puzzle cannot freeze the page. */
export const LISTED = 200;

/** @type {string[]} Only the clues on these cells are listed; with none, all are. */
let selected = [];

/**
 * Makes an element outline its cells while it is hovered or has the focus.
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {string[]} cells
 */
export function pointing(target, cells) {
  for (const event of ["pointerenter", "focusin"]) target.addEventListener(event, () => board.point(cells));
  for (const event of ["pointerleave", "focusout"]) target.addEventListener(event, () => board.point([]));
  return target;
}

/** @param {ShownClue} clue */
function rewrite(clue) {
  const text = element("textarea", { value: clue.rule, rows: 4, spellcheck: false });
  const act = () =>
    puzzle.change(text.value.trim() ? { replace: { clue: clue.id, rule: text.value } } : { delete: clue.id });
  showDialog(`Change ${clue.id}`, [labelled("The rule, as in a puzzle file", text)], { label: "Change", act });
}

/** @param {ShownClue} clue */
function clueEntry(clue) {
  const actions = row(
    button("Change", () => rewrite(clue), "chip"),
    button("Switch off", () => puzzle.change({ switch_off: clue.id }), "chip"),
    button(clue.suspect ? "Trust" : "Suspect", () => puzzle.change({ suspect: clue.id }), "chip"),
    button("Delete", () => puzzle.change({ delete: clue.id }), "chip"),
  );
  const name = element("strong", {}, clue.id, clue.suspect && " (may lie)");
  return pointing(
    element("div", { className: "clue" }, name, element("code", {}, clue.rule.slice(0, 200)), actions),
    clue.cells,
  );
}

/** @param {Item} item */
function giveReading(item) {
  const rule = element("input", { value: item.suggestion?.means ?? "", required: true });
  /** @param {string} means */
  const read = (means) =>
    puzzle.rewrite(async (text) => {
      const converted = await ask("convert", { puzzle: text, to: "ron", read: `${item.id}=${means}` });
      return ask("edit", { puzzle: text, changes: [{ update: converted.text }] });
    });
  const contents = [
    paragraph(item.what),
    item.suggestion && aside(item.suggestion.why),
    labelled("The rule that it stands for, such as Renban; or nothing, if it is decoration", rule),
  ];
  showDialog("What does this mean?", contents, { label: "Apply", act: () => read(rule.value) });
}

/** @param {Item} item */
const cellsOf = (item) => item.each.flatMap((one) => one.cells);

/** @param {Item} item */
function itemEntry(item) {
  const label = item.suggestion ? `Read as ${item.suggestion.means}…` : "Say what it means…";
  return pointing(
    element("div", { className: "clue" }, item.what.slice(0, 400), row(button(label, () => giveReading(item), "chip"))),
    cellsOf(item),
  );
}

const unread = () => puzzle.view?.items.filter((item) => !item.reading) ?? [];

function showClues() {
  const { clues = [], off = [] } = puzzle.view ?? {};
  /** @param {string[]} cells */
  const isShown = (cells) => !selected.length || cells.some((cell) => selected.includes(cell));
  const shown = clues
    .filter((clue) => isShown(clue.cells))
    .sort((a, b) => Number(a.kind === "given") - Number(b.kind === "given"));
  /** @param {string} rule @param {number} number */
  const offEntry = (rule, number) =>
    element(
      "div",
      { className: "clue" },
      element("code", {}, rule),
      row(button("Switch on", () => puzzle.change({ switch_on: number }), "chip")),
    );
  fill(
    byId("clues"),
    selected.length > 0 &&
      row(
        `On ${selected.slice(0, 9).join(" ")}`,
        button("Show all", () => selectClues([]), "chip"),
      ),
    ...unread()
      .filter((item) => selected.length && isShown(cellsOf(item)))
      .slice(0, LISTED)
      .map(itemEntry),
    off.length > 0 && heading("Switched off"),
    ...off.slice(0, LISTED).map(offEntry),
    off.length > 0 && heading("Switched on"),
    ...shown.slice(0, LISTED).map(clueEntry),
    shown.length === 0 && aside("No clues."),
    shown.length > LISTED && aside(`And ${shown.length - LISTED} more. Select a cell to see its own.`),
  );
}

function showCaveats() {
  const { skipped = [], warnings = [], legend = [] } = puzzle.view ?? {};
  const others = skipped.filter((message) => !unread().some((item) => message.includes(item.id)));
  fill(
    byId("caveats"),
    skipped.length > 0 && heading("Skipped, and so not applied"),
    ...unread().slice(0, LISTED).map(itemEntry),
    ...others.slice(0, LISTED).map((message) => paragraph(message)),
    warnings.length > 0 && heading("Warnings"),
    ...warnings.slice(0, LISTED).map((message) => paragraph(message)),
  );
  fill(
    byId("legend"),
    ...legend.slice(0, LISTED).flatMap((entry) => [element("dt", {}, entry.heading), element("dd", {}, entry.text)]),
  );
}

/** Lists the clues on these cells. @param {string[]} cells */
export function selectClues(cells) {
  selected = cells;
  showClues();
  showPanel("clues");
}

export function listenForClues() {
  puzzle.addEventListener("change", () => {
    const hadFocus = byId("side").contains(document.activeElement) && document.activeElement?.closest(".clue");
    showClues();
    showCaveats();
    if (hadFocus) board.frame.focus({ preventScroll: true });
  });
}

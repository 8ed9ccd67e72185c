/** The tabs beside the grid, and the puzzle file in one of them. */

import { attempt, byId, messageOf } from "./dom.js";
import { puzzle } from "./puzzle.js";
import { Refusal } from "./solver.js";

const tabs = [...byId("tabs").querySelectorAll("button")];
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));

/** @param {string | undefined} panel */
export function showPanel(panel) {
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.dataset.panel === panel);
    byId(tab.dataset.panel ?? "").hidden = tab.dataset.panel !== panel;
  }
}

/** Selects the place at fault in the file. */
export function goToFault() {
  showPanel("file");
  text.focus();
  const place = puzzle.fault instanceof Refusal ? puzzle.fault.place : undefined;
  if (!place) return;
  const lines = text.value.split("\n");
  const above = lines.slice(0, place.line - 1).reduce((length, line) => length + line.length + 1, 0);
  // gridproof counts characters, and the text area UTF-16 units.
  /** @param {number} characters */
  const offset = (characters) => above + [...(lines[place.line - 1] ?? "")].slice(0, characters).join("").length;
  text.setSelectionRange(offset(place.column - 1), offset(place.column - 1 + Math.max(place.length, 1)));
}

export function listenToPanels() {
  for (const tab of tabs) tab.onclick = () => showPanel(tab.dataset.panel);
  showPanel("answer");
  let waiting = 0;
  text.oninput = async () => {
    waiting++;
    await attempt(() => puzzle.type(() => text.value));
    waiting--;
  };
  byId("fault").onclick = goToFault;
  puzzle.addEventListener("change", () => {
    // What has been typed since is newer than this text.
    if (!waiting && text.value !== puzzle.text) text.value = puzzle.text;
    byId("fault").hidden = !puzzle.fault;
    byId("fault").textContent = messageOf(puzzle.fault ?? "");
  });
}

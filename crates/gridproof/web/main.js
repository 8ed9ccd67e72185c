/** Puts the page together, and opens the first puzzle. */

import { listenForActions } from "./actions.js";
import { answerEachChange } from "./answers.js";
import { board } from "./board.js";
import { listenForClues } from "./clues.js";
import { attempt, byId } from "./dom.js";
import { emptyGrid, listenForExchange } from "./exchange.js";
import { listenToGrid } from "./gestures.js";
import { listenToPanels } from "./panels.js";
import { puzzle } from "./puzzle.js";
import { interrupted } from "./storage.js";
import { showTools } from "./tools.js";

puzzle.addEventListener("change", () => {
  if (puzzle.view) board.load(puzzle.view);
  board.frame.classList.toggle("outdated", Boolean(puzzle.fault));
  byId("title").textContent = puzzle.view?.title ?? "";
  document.title = [puzzle.view?.title, "gridproof"].filter(Boolean).join(" · ");
  byId("undo").toggleAttribute("disabled", !puzzle.past.length);
  byId("redo").toggleAttribute("disabled", !puzzle.future.length);
});
answerEachChange();
listenToGrid();
listenToPanels();
listenForClues();
listenForActions();
listenForExchange();

byId("undo").onclick = () => puzzle.undo();
byId("redo").onclick = () => puzzle.redo();
document.addEventListener("keydown", (event) => {
  if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
  if (key === "Ctrl+y" || (key === "Ctrl+z" && event.shiftKey)) puzzle.redo();
  else if (key === "Ctrl+z") puzzle.undo();
  else if (key === "/") byId("search").focus();
  else return;
  event.preventDefault();
});
window.addEventListener("hashchange", () => attempt(() => puzzle.open(location.href)));

const saved = interrupted();
if (saved) await attempt(() => puzzle.resume(saved));
else if (location.hash) await attempt(() => puzzle.open(location.href));
if (!puzzle.text) await attempt(() => puzzle.open(emptyGrid(9, 9)));
await attempt(showTools);

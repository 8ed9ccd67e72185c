/** Pointer and keys on the grid. They select cells, type givens, and hand strokes to the tool. */

import { board, CELL, under } from "./board.js";
import { attempt, button, byId, fill } from "./dom.js";
import { puzzle } from "./puzzle.js";
import { chooseGivens, tool } from "./tools.js";

/** @import { Cell } from "./types.js" */

/** @type {Record<string, [number, number]>} Rows down and columns right. The four beside the arrows go diagonally. */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [-1, -1],
  PageUp: [-1, 1],
  End: [1, -1],
  PageDown: [1, 1],
};
/** A second digit within so many milliseconds makes a number above 9. */
const SECOND_DIGIT = 900;

let isDragging = false;
let typed = { number: 0, at: 0 };
/** @type {[number, number]} */
let lastPoint = [0, 0];

/** @param {Cell} cell @param {boolean} extend */
function reach(cell, extend) {
  const { selection } = board;
  if (!extend) board.selection = [cell];
  else if (tool.isLine && selection.at(-2) === cell) selection.pop();
  else if (!selection.includes(cell)) selection.push(cell);
  board.cursor = cell;
  typed = { number: 0, at: 0 };
  board.redraw();
}

/** @param {string} [outside] */
function finishStroke(outside) {
  const cells = board.selection;
  if (!tool.keepsSelection) board.selection = [];
  board.redraw();
  attempt(() => tool.use(cells, outside));
}

/** The cells round the edge or corner that is nearest to a point in a cell. @param {Cell} cell @param {[number, number]} point */
function around(cell, [x, y]) {
  const [right, down] = [x - cell.centre[0], y - cell.centre[1]];
  const [across, below] = [right < 0 ? -1 : 1, down < 0 ? -1 : 1];
  const edge = Math.abs(right) > Math.abs(down) ? [0, across] : [below, 0];
  const steps =
    tool.shape === "corner"
      ? [
          [0, across],
          [below, 0],
          [below, across],
        ]
      : [edge];
  const cells = [cell, ...steps.flatMap(([rows, cols]) => board.beside(cell, rows, cols) ?? [])];
  return cells.sort((a, b) => a.row - b.row || a.col - b.col);
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 || puzzle.fault) return;
  lastPoint = board.locate(event);
  const [cell, margin] = [under(board.cells, lastPoint), board.showsMargins && under(board.margins(), lastPoint)];
  if (margin && !cell) {
    board.selection = [margin.cell];
    return finishStroke(margin.outside);
  }
  if (!cell) return;
  isDragging = true;
  board.frame.setPointerCapture(event.pointerId);
  reach(cell, event.shiftKey || event.ctrlKey || event.metaKey);
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!isDragging) return;
  const [from, to] = [lastPoint, board.locate(event)];
  lastPoint = to;
  // A quick pointer skips cells, so the way between its reports is walked.
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / (CELL / 5));
  for (let step = 1; step <= steps; step++) {
    const [x, y] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps);
    const cell = under(board.cells, [x, y]);
    // Corners are dead, so that a diagonal does not catch the cells beside it.
    if (cell && cell !== board.cursor && Math.hypot(x - cell.centre[0], y - cell.centre[1]) < 0.42 * CELL)
      reach(cell, true);
  }
}

/** @param {PointerEvent} event */
function lift(event) {
  if (!isDragging) return;
  isDragging = false;
  const [only, second] = board.selection;
  if (event.shiftKey && !tool.keepsSelection) return;
  if (only && !second && ["edge", "corner"].includes(tool.shape)) board.selection = around(only, lastPoint);
  finishStroke();
}

/** @param {number | null} digit */
function give(digit) {
  const cells = (board.selection.length ? board.selection : board.cursor ? [board.cursor] : []).map(
    (cell) => cell.cell,
  );
  attempt(() => (cells.length ? puzzle.change({ given: { cells, digit } }) : Promise.reject("Select a cell first.")));
}

/** @param {number} digit */
function typeDigit(digit) {
  const [low, high] = puzzle.view?.digits ?? [1, 9];
  const joined = Date.now() - typed.at < SECOND_DIGIT ? 10 * typed.number + digit : digit;
  typed = { number: joined <= high ? joined : digit, at: Date.now() };
  if (typed.number <= high) give(typed.number < low ? null : typed.number);
}

/** @param {[number, number]} move @param {boolean} extend */
function moveCursor([down, right], extend) {
  const from = board.cursor;
  if (!from) return reach(board.cells[0], false);
  // The nearest cell in that direction, which may lie past black cells or in another grid.
  /** @param {Cell} cell */
  const offset = ({ centre: [x, y] }) => [(y - from.centre[1]) / CELL, (x - from.centre[0]) / CELL];
  /** @param {Cell} cell */
  const ahead = (cell) => offset(cell)[0] * down + offset(cell)[1] * right;
  const inLine = board.cells.filter(
    (cell) => ahead(cell) > 0 && Math.abs(offset(cell)[0] * right - offset(cell)[1] * down) < 0.5,
  );
  if (extend && !board.selection.length) board.selection = [from];
  reach(inLine.sort((a, b) => ahead(a) - ahead(b))[0] ?? from, extend);
}

/** @param {KeyboardEvent} event */
function key(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || puzzle.fault) return;
  if (event.key in MOVES) moveCursor(MOVES[event.key], event.shiftKey);
  else if (/^\d$/.test(event.key)) typeDigit(Number(event.key));
  else if (["Delete", "Backspace"].includes(event.key)) give(null);
  else if (event.key === "Escape") chooseGivens();
  else if (event.key === "Enter" && board.cursor) {
    if (!board.selection.length) board.selection = [board.cursor];
    finishStroke();
  } else return;
  event.preventDefault();
}

let keypadDigits = "";

function showKeypad() {
  const [low, high] = puzzle.view?.digits ?? [1, 9];
  if (keypadDigits === `${low} ${high}`) return;
  keypadDigits = `${low} ${high}`;
  const digits = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  fill(
    byId("keypad"),
    ...digits.map((digit) => button(String(digit), () => give(digit))),
    button("Clear", () => give(null)),
  );
}

export function listenToGrid() {
  Object.assign(board.frame, { onpointerdown: press, onpointermove: drag, onpointerup: lift, onkeydown: key });
  board.frame.onpointercancel = () => {
    isDragging = false;
  };
  puzzle.addEventListener("change", showKeypad);
}

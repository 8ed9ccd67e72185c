/** The grid: gridproof's picture of it, and over that the cursor, the selection and the cells being pointed at. */

import { byId } from "./dom.js";

/** @import { Cell, View } from "./types.js" */
/** @typedef {{ outside: string, cell: Cell, centre: [number, number] }} Margin */

/** The width of a cell in the picture's units. */
export const CELL = 50;
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @param {{ centre: [number, number] }} place @param {string} kind @param {number} inset */
function square({ centre: [x, y] }, kind, inset) {
  const side = CELL - 2 * inset;
  return shape("rect", { class: kind, x: x - side / 2, y: y - side / 2, width: side, height: side, rx: inset });
}

class Board {
  frame = byId("board");
  /** @type {Cell[]} In the order drawn. */
  selection = [];
  /** @type {Cell | undefined} */
  cursor;
  /** @type {Cell[]} */
  cells = [];
  /** Whether the selection is a line, and whether the margins can be clicked. */
  showsTrail = false;
  showsMargins = false;
  /** @type {Map<string, Cell>} */
  #named = new Map();
  /** @type {Map<string, Cell>} */
  #placed = new Map();
  /** @type {string[]} */
  #pointed = [];
  /** @type {string[]} */
  #flagged = [];
  #picture = /** @type {SVGSVGElement} */ (shape("svg", {}));
  #marks = shape("g", {});

  /** @param {View} view */
  load(view) {
    this.cells = view.cells;
    this.#named = new Map(view.cells.map((cell) => [cell.cell, cell]));
    this.#placed = new Map(view.cells.map((cell) => [`${cell.area} ${cell.row} ${cell.col}`, cell]));
    this.selection = this.#find(this.selection.map((cell) => cell.cell));
    this.cursor = this.cursor && this.#named.get(this.cursor.cell);
    this.#pointed = [];
    this.show(view.board);
  }

  /** @param {string[]} names */
  #find(names) {
    return names.flatMap((name) => this.#named.get(name) ?? []);
  }

  /** @param {string} picture @param {string[]} flagged Cells at fault, which get a mark besides their colour. */
  show(picture, flagged = []) {
    const parsed = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    if (!(parsed instanceof SVGSVGElement)) return;
    // Room for outside clues on every side, so that the grid stays put when the first is drawn.
    const box = parsed.viewBox.baseVal;
    const [xs, ys] = [0, 1].map((axis) => this.cells.map((cell) => cell.centre[axis]));
    const room = 1.45 * CELL;
    const [left, top] = [Math.min(box.x, Math.min(...xs) - room), Math.min(box.y, Math.min(...ys) - room)];
    const right = Math.max(box.x + box.width, Math.max(...xs) + room);
    const bottom = Math.max(box.y + box.height, Math.max(...ys) + room);
    parsed.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    parsed.querySelector("title")?.remove();
    parsed.append(this.#marks);
    this.frame.replaceChildren(parsed);
    this.#picture = parsed;
    this.#flagged = flagged;
    this.redraw();
  }

  /** @param {string[]} cells */
  point(cells) {
    this.#pointed = cells;
    this.redraw();
  }

  redraw() {
    const trail = this.selection.map((cell) => cell.centre.join(",")).join(" ");
    /** @param {Cell} cell */
    const flag = ({ centre: [x, y] }) => shape("path", { class: "flagged", d: `M${x + 24} ${y + 24}h-13l13-13z` });
    this.#marks.replaceChildren(
      ...(this.showsMargins ? this.margins() : []).map((margin) => square(margin, "margin", 10)),
      ...[...new Set(this.selection)].map((cell) => square(cell, "selected", 0)),
      ...(this.showsTrail ? [shape("polyline", { class: "trail", points: trail })] : []),
      ...this.#find(this.#flagged).map(flag),
      ...this.#find(this.#pointed).map((cell) => square(cell, "pointed", 3)),
      ...(this.cursor ? [square(this.cursor, "cursor", 2)] : []),
    );
    byId("cursor").textContent = this.cursor?.cell ?? "";
  }

  /** The cell so many rows down and columns right, in the same grid. @param {Cell} cell @param {number} down @param {number} right */
  beside(cell, down, right) {
    return this.#placed.get(`${cell.area} ${cell.row + down} ${cell.col + right}`);
  }

  /** @returns {Margin[]} The places beside each row and column. */
  margins() {
    /** @type {[string, number, number][]} */
    const sides = [
      ["left", 0, -1],
      ["right", 0, 1],
      ["top", -1, 0],
      ["bottom", 1, 0],
    ];
    return this.cells.flatMap((cell) =>
      sides
        .filter(([, down, right]) => ![1, 2, 3].some((far) => this.beside(cell, far * down, far * right)))
        .map(([side, down, right]) => ({
          outside: `${cell.area && `${cell.area}:`}${side} ${down ? `c${cell.col}` : `r${cell.row}`}`,
          cell,
          centre: /** @type {[number, number]} */ ([cell.centre[0] + CELL * right, cell.centre[1] + CELL * down]),
        })),
    );
  }

  /** Where a pointer is, in the picture's units. @param {PointerEvent} event @returns {[number, number]} */
  locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }
}

/**
 * The place whose square holds the point.
 * @template {{ centre: [number, number] }} Place
 * @param {Place[]} places
 * @param {[number, number]} point
 */
export function under(places, [x, y]) {
  return places.find(({ centre }) => Math.max(Math.abs(centre[0] - x), Math.abs(centre[1] - y)) <= CELL / 2);
}

export const board = new Board();

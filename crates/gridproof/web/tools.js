/** The tools. Those that draw clues come from the rule registry, so the page knows shapes and no rule. */

import { board } from "./board.js";
import { selectClues } from "./clues.js";
import { aside, button, byId, element, fill, heading, labelled, paragraph, showDialog } from "./dom.js";
import { puzzle } from "./puzzle.js";
import { ask } from "./solver.js";

/** @import { Cell, Parameter, Rule } from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} shape
 * @property {string} help
 * @property {(cells: Cell[], outside?: string) => unknown} use
 * @property {boolean} [isLine]
 * @property {boolean} [keepsSelection]
 */

/** @type {Record<string, string>} */
const GESTURES = {
  cell: "Click a cell, or drag over several.",
  edge: "Click the edge between two cells.",
  corner: "Click the corner between four cells.",
  line: "Drag along the line, from its start.",
  diagonal: "Drag along the diagonal.",
  outside: "Click beside a row or column.",
  outside_diagonal: "Drag from the first cell along the diagonal.",
};
/** These head the list. Every other rule follows under its group. */
const USUAL =
  "Killer Thermo Arrow Renban GermanWhisper WhiteDot BlackDot X V Odd Even Quadruple LittleKiller Sandwich Diagonal AntiKnight".split(
    " ",
  );
const DIRECTIONS = ["UpLeft", "Up", "UpRight", "Left", "", "Right", "DownLeft", "Down", "DownRight"];

/** @param {Cell[]} cells */
const names = (cells) => cells.map((cell) => cell.cell);

/** @param {Cell[]} cells */
function toggleSuspect(cells) {
  const clues = puzzle.view?.clues.filter((clue) => names(cells).every((cell) => clue.cells.includes(cell))) ?? [];
  if (clues.length === 1) return puzzle.change({ suspect: clues[0].id });
  return selectClues(names(cells));
}

/** @type {Tool[]} */
const BASICS = [
  {
    name: "Givens",
    shape: "",
    keepsSelection: true,
    use: () => {},
    help: "Click a cell and type its digit, or choose a rule to draw. Paste any link or grid to open it.",
  },
  {
    name: "Select",
    shape: "",
    keepsSelection: true,
    use: (cells) => selectClues(names(cells)),
    help: "Click a clue to change it, switch it off or delete it.",
  },
  {
    name: "Regions",
    shape: "",
    use: (cells) => puzzle.change({ region: names(cells) }),
    help: "Drag over the cells of one region. Regions replace the boxes. A click takes a cell out of its region.",
  },
  {
    name: "Suspects",
    shape: "",
    use: toggleSuspect,
    help: "Click the clues that may lie. Exactly one of them does, unless you change that in the file.",
  },
];

export let tool = BASICS[0];
/** @type {Rule[]} */
let rules = [];

/** @param {Tool} chosen */
function choose(chosen) {
  tool = chosen;
  board.selection = [];
  board.showsTrail = Boolean(tool.isLine);
  board.showsMargins = tool.shape === "outside";
  board.redraw();
  byId("hint").textContent = tool.help;
  markChosen();
  board.frame.focus({ preventScroll: true });
}

export const chooseGivens = () => choose(BASICS[0]);

function markChosen() {
  for (const one of byId("tools").querySelectorAll("button")) one.ariaPressed = String(one.textContent === tool.name);
}

/** `LittleKiller` as `Little Killer`. @param {string} name */
const spaced = (name) => name.replace(/([a-z])([A-Z0-9])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4");

/** @param {string[]} choices @param {string} value */
function menu(choices, value) {
  return element(
    "select",
    {},
    ...choices.map((choice) => element("option", { value: choice, selected: choice === value }, spaced(choice))),
  );
}

/** @param {Parameter} parameter @param {Cell[]} cells */
function control({ kind, optional }, [from, to]) {
  if (typeof kind !== "string") return menu(optional ? ["", ...kind.choice] : kind.choice, "");
  if (kind === "flag") return menu(["", "true", "false"], "");
  if (kind !== "direction")
    return element("input", { required: !optional, inputMode: kind === "number" ? "numeric" : "text" });
  const drawn = to ? DIRECTIONS[3 * Math.sign(to.row - from.row) + Math.sign(to.col - from.col) + 4] : "";
  return menu(DIRECTIONS.filter(Boolean), drawn);
}

/** Asks for what the stroke does not say, and adds the clue. @param {Rule} rule @param {Cell[]} cells @param {string} [outside] */
function draw(rule, cells, outside) {
  const inputs = rule.parameters.map((parameter) => ({ parameter, input: control(parameter, cells) }));
  // From the keyboard, a cell at the border stands for the margins beside it.
  const beside =
    rule.shape === "outside" && !outside ? board.margins().filter((margin) => margin.cell === cells[0]) : [];
  if (rule.shape === "outside" && !outside && !beside.length) throw new Error(GESTURES.outside);
  const side = beside.length
    ? menu(
        beside.map((margin) => margin.outside),
        "",
      )
    : undefined;
  const isPointing = rule.shape === "cell" && rule.parameters.some(({ kind }) => kind === "direction");
  const add = () => {
    const values = Object.fromEntries(inputs.map(({ parameter, input }) => [parameter.name, input.value]));
    const drawn = names(isPointing ? cells.slice(0, 1) : cells);
    return puzzle.change({ draw: { rule: rule.name, cells: drawn, outside: outside ?? side?.value, values } });
  };
  if (!inputs.length && !side) return add();
  const fields = inputs.map(({ parameter: { name, optional }, input }) =>
    labelled(name.replaceAll("_", " ") + (optional ? " (optional)" : ""), input),
  );
  return showDialog(spaced(rule.name), [...fields, side && labelled("where", side), aside(rule.details)], {
    label: "Add",
    act: add,
  });
}

/** A rule that no gesture makes is added from a dialog. @param {Rule} rule */
function offer(rule) {
  const text = element("textarea", {
    value: rule.shape === "grid" ? rule.name : rule.example,
    rows: 5,
    spellcheck: false,
  });
  const contents = [
    paragraph(rule.summary),
    aside(rule.details),
    rule.shape !== "grid" && labelled("The rule, as in a puzzle file", text),
  ];
  showDialog(spaced(rule.name), contents, { label: "Add", act: () => puzzle.change({ add: text.value }) });
}

/** @param {Rule} rule */
function pick(rule) {
  if (["grid", "typed"].includes(rule.shape)) return offer(rule);
  choose({
    name: spaced(rule.name),
    shape: rule.shape,
    isLine: ["line", "diagonal", "outside_diagonal"].includes(rule.shape),
    help: `${GESTURES[rule.shape] ?? "Drag over the cells; hold Shift to add more."} ${rule.summary.replaceAll("`", "")}`,
    use: (cells, outside) => draw(rule, cells, outside),
  });
}

/** The rules that match what is typed, those that have it in their name first. @param {string} typed */
function matching(typed) {
  /** @param {string} text */
  const has = (text) => text.toLowerCase().replace(/\W/g, "").includes(typed.toLowerCase().replace(/\W/g, ""));
  const named = rules.filter((rule) => has(rule.name)).sort((a, b) => a.name.length - b.name.length);
  return [...new Set([...named, ...rules.filter((rule) => has(rule.summary + rule.details))])];
}

/** @param {string} typed */
function showPalette(typed) {
  /** @param {Rule} rule */
  const entry = (rule) =>
    Object.assign(
      button(spaced(rule.name), () => pick(rule)),
      { title: rule.summary },
    );
  const usual = USUAL.flatMap((name) => rules.filter((rule) => rule.name === name));
  const others = rules.filter((rule) => !usual.includes(rule));
  const groups = [...new Map([["Often used", usual], ...Map.groupBy(others, (rule) => rule.group)])];
  const entries = typed
    ? matching(typed).map(entry)
    : groups.flatMap(([name, group]) => [heading(name), ...group.map(entry)]);
  fill(byId("palette"), ...(entries.length ? entries : [aside("No rule matches.")]));
  markChosen();
}

export async function showTools() {
  fill(byId("basics"), ...BASICS.map((basic) => button(basic.name, () => choose(basic))));
  chooseGivens();
  rules = (await ask("rules", {})).rules;
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.oninput = () => showPalette(search.value.trim());
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    byId("palette").querySelector("button")?.click();
  };
  showPalette("");
}

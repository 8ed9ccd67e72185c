/** Getting a puzzle in and out. */

import {
  aside,
  attempt,
  button,
  byId,
  closeDialog,
  element,
  fill,
  heading,
  labelled,
  notify,
  row,
  showDialog,
} from "./dom.js";
import { puzzle } from "./puzzle.js";
import { ask } from "./solver.js";
import { addressOf, forget, MAX_TEXT, savedPuzzles } from "./storage.js";

const EXAMPLES = [
  "Classic",
  "Thermo",
  "German whispers",
  "Kropki",
  "Odd labyrinth killer",
  "Little killer liar",
  "Linked grids",
  "Unfinished",
  "Miscopied",
];
const LINKS = { sudokupad: "SudokuPad, to play", sudokumaker: "Sudoku Maker", fpuzzles: "f-puzzles", iss: "ISS text" };

/** @param {number} rows @param {number} cols */
export const emptyGrid = (rows, cols) => `Puzzle(\n    size: ${rows === cols ? rows : `(${rows}, ${cols})`},\n)\n`;

function startNew() {
  const [rows, cols] = [0, 1].map(() =>
    element("input", { type: "number", min: "1", max: "32", value: "9", required: true }),
  );
  rows.oninput = () => {
    cols.value = rows.value;
  };
  const contents = [labelled("Rows", rows), labelled("Columns", cols), aside("The present puzzle stays under Open.")];
  showDialog("A new puzzle", contents, {
    label: "Start",
    act: () => puzzle.open(emptyGrid(rows.valueAsNumber, cols.valueAsNumber)),
  });
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  if (file.size > MAX_TEXT) throw new Error("The file is longer than the limit of 32 MiB.");
  // gridproof gets the bytes, since a browser would guess their encoding in another way.
  const reader = new FileReader();
  const bytes = file.slice(0, file.size, "application/octet-stream");
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(bytes));
  await puzzle.open(await file.text(), String(reader.result).split(",")[1] ?? "");
}

/** @param {() => Promise<unknown>} open */
const closing = (open) => () => {
  closeDialog();
  return open();
};

/** @param {string} name */
async function openExample(name) {
  await puzzle.open(await (await fetch(`examples/${name.toLowerCase().replaceAll(" ", "-")}.ron`)).text());
}

function offerToOpen() {
  const pasted = element("textarea", { rows: 3, required: true, spellcheck: false });
  const picker = element("input", {
    type: "file",
    onchange: () => attempt(closing(() => openFile(picker.files?.[0]))),
  });
  const saved = savedPuzzles().map((one) => {
    const name = `${one.title.slice(0, 40) || "Untitled"}, ${new Date(one.time).toLocaleString()}`;
    const remove = () => {
      if (!confirm(`Delete “${name}” from this browser?`)) return;
      forget(one);
      entry.remove();
    };
    const entry = row(
      button(
        name,
        closing(() => puzzle.resume(one)),
        "chip",
      ),
      button("Delete", remove, "chip"),
    );
    return entry;
  });
  const contents = [
    labelled("Paste a link, a grid or a puzzle file", pasted),
    labelled("Or choose a file", picker),
    heading("Examples"),
    row(
      ...EXAMPLES.map((name) =>
        button(
          name,
          closing(() => openExample(name)),
          "chip",
        ),
      ),
    ),
    saved.length > 0 &&
      element("details", {}, element("summary", {}, `Kept in this browser (${saved.length})`), ...saved),
  ];
  showDialog("Open a puzzle", contents, { label: "Open", act: () => puzzle.open(pasted.value) });
}

/** @param {string} ending @param {string} type @param {string} text */
function download(ending, type, text) {
  const name = puzzle.view?.title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "puzzle";
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function offerToShare() {
  const link = element("textarea", { rows: 3, readOnly: true, id: "link", onfocus: () => link.select() });
  const notes = element("div", { role: "status" });
  /** @param {() => Promise<{ text: string, notes?: string[] }>} make */
  const copying = (make) => async () => {
    link.value = "";
    try {
      const made = await make();
      link.value = made.text.trim();
      const copied = await navigator.clipboard?.writeText(link.value).then(
        () => true,
        () => false,
      );
      fill(notes, aside(copied ? "Copied." : "Copy it from the box."), ...(made.notes ?? []).map(aside));
    } catch (error) {
      fill(notes, element("p", { className: "bad" }, error instanceof Error && error.message));
    }
  };
  const links = Object.entries(LINKS).map(([to, name]) =>
    button(
      name,
      copying(() => ask("convert", { puzzle: puzzle.text, to })),
    ),
  );
  showDialog("Share", [
    heading("Copy a link"),
    row(
      button(
        "This page",
        copying(async () => ({ text: await addressOf(puzzle.text) })),
      ),
      ...links,
    ),
    labelled("The link", link),
    notes,
    heading("Download"),
    row(
      button("Puzzle file", () => download("ron", "text/plain", puzzle.text)),
      button("Picture", async () =>
        download("svg", "image/svg+xml", (await ask("draw", { puzzle: puzzle.text })).text),
      ),
    ),
  ]);
}

export function listenForExchange() {
  byId("new").onclick = startNew;
  byId("open").onclick = offerToOpen;
  byId("share").onclick = offerToShare;
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || (event.target instanceof Element && event.target.closest("input, textarea, dialog"))) return;
    attempt(() => puzzle.open(text).then(() => notify("Opened. The puzzle before it is under Open.")));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    attempt(() => openFile(event.dataTransfer?.files[0]));
  });
}

/**
 * Times the page, both ways, from an edit to the verdict and its digits on the grid. Each booklet example loses a given,
 * or else its last clue, and gets it back. Also prints the gzipped size of the static folder.
 */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, ROOT, Setter, WAYS } from "./harness.js";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

/** Runs in the page. */
async function timeEdits(text) {
  const { puzzle } = await import("./puzzle.js");
  const verdict = document.getElementById("verdict");
  const timed = async (edit) => {
    const start = performance.now();
    await edit();
    await new Promise((done) => {
      const look = () => (verdict.dataset.drawn || verdict.dataset.state === "error") && done(watcher.disconnect());
      const watcher = new MutationObserver(look);
      watcher.observe(verdict, { attributes: true });
      look();
    });
    return performance.now() - start;
  };
  await timed(() => puzzle.open(text));
  const clue = puzzle.view.clues.find(({ kind }) => kind === "given") ?? puzzle.view.clues.at(-1);
  return [await timed(() => puzzle.change({ delete: clue.id })), await timed(() => puzzle.undo())];
}

const examples = ["gp23", "asc26"].flatMap((booklet) => filesIn(join(ROOT, "examples", booklet)));
const browser = await launch();
for (const [way, start] of Object.entries(WAYS).filter(([way]) => [undefined, way].includes(process.argv[2]))) {
  const host = await start();
  const { page } = await Setter.at(await browser.newContext(), host.address);
  const times = [];
  for (const file of examples) times.push(...(await page.evaluate(timeEdits, readFileSync(file, "utf8"))));
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(
    `${way}: ${times.length} edits, median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, slowest ${at(1)} ms`,
  );
  await page.context().close();
  host.stop();
}
await browser.close();

const site = filesIn(process.env.GRIDPROOF_SITE ?? join(ROOT, "target/page"));
const bytes = site.reduce((total, file) => total + gzipSync(readFileSync(file), { level: 9 }).length, 0);
console.log(`static folder: ${(bytes / 1e6).toFixed(2)} MB gzipped`);

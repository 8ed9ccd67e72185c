/**
 * Starts a browser, and the page in each of its two ways. GRIDPROOF names the program, GRIDPROOF_SITE the static
 * folder, and CHROMIUM the browser.
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

async function served() {
  const program = spawn(process.env.GRIDPROOF ?? join(ROOT, "target/release/gridproof"), ["serve", "--port", "0"]);
  const [line] = await once(program.stdout, "data");
  return { address: `${/http:\S+/.exec(line)[0]}/`, stop: () => program.kill() };
}

/** A plain static host, with the page in a folder below its root. */
async function hosted() {
  const site = process.env.GRIDPROOF_SITE ?? join(ROOT, "target/page");
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/^\/page/, "").replace(/\/$/, "/index.html");
    const contents = await readFile(join(site, path)).catch(() => undefined);
    response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/page/`, stop: () => server.close() };
}

export const WAYS = { served, static: hosted };

/** A setter at the page. */
export class Setter {
  constructor(page) {
    this.page = page;
  }

  static async at(context, address) {
    const page = await context.newPage();
    await page.goto(address);
    await page.locator("#palette button").first().waitFor();
    return new Setter(page);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).last().click();
  }

  /** Waits for the verdict's state. */
  sees(state) {
    return this.page.locator(`#verdict[data-state="${state}"]`).waitFor();
  }

  /** Waits until the puzzle file matches, and returns it. */
  async file(pattern = /./) {
    await this.page.waitForFunction(
      (source) => new RegExp(source).test(document.getElementById("text").value),
      pattern.source,
    );
    return this.page.inputValue("#text");
  }

  async open(text) {
    await this.press("Open");
    await this.page.locator("dialog textarea").fill(text);
    await this.press("Open");
    await this.page.locator("dialog").waitFor({ state: "hidden" });
  }

  /** Where a row and column are on the screen. Fractions reach edges and corners, and 0 the margin. */
  spot(row, col) {
    return this.page.evaluate(
      ([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#board > svg").getScreenCTM());
        return [point.x, point.y];
      },
      [50 * col - 25, 50 * row - 25],
    );
  }

  async drag(first, ...rest) {
    await this.page.mouse.move(...(await this.spot(...first)));
    await this.page.mouse.down();
    for (const place of rest) await this.page.mouse.move(...(await this.spot(...place)));
    await this.page.mouse.up();
  }

  /** Types into the dialog that a stroke has opened. */
  async answer(value) {
    await this.page.locator("dialog[open] input").first().fill(value);
    await this.page.keyboard.press("Enter");
    await this.page.locator("dialog").waitFor({ state: "hidden" });
  }
}

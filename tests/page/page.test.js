import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launch, Setter, WAYS } from "./harness.js";

const UNIQUE = ".4..21.3.3.....1";
const NONE = ".4..21.3.3....41";
const ENDLESS = "Puzzle(size: 30, rules: [AntiKnight, AntiKing, NonConsecutive, DisjointGroups])";

for (const [way, start] of Object.entries(WAYS)) {
  describe(way, () => {
    let browser;
    let host;
    before(async () => {
      [browser, host] = await Promise.all([launch(), start()]);
    });
    after(() => Promise.all([browser?.close(), host?.stop()]));

    /** Each story has a browser profile of its own, and fails on a script error or a request to anywhere else. */
    const story = (name, tell, options) =>
      test(name, async () => {
        const context = await browser.newContext(options);
        const faults = [];
        context.setDefaultTimeout(60_000);
        context.on("weberror", (error) => faults.push(error.error()));
        context.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
        context.on("request", (request) => request.url().includes(host.address) || faults.push(request.url()));
        try {
          await tell(await Setter.at(context, host.address), context);
          assert.deepEqual(faults, []);
        } finally {
          await context.close();
        }
      });

    story("a setter draws a variant puzzle, makes it unique and shares it", async (setter) => {
      await setter.press("New");
      await setter.answer("4");
      await setter.file(/size: 4/);
      await setter.press("Thermo");
      await setter.drag([1, 1], [1, 2], [2, 1]);
      await setter.file(/Thermo\("r1c1 r1c2 r2c1"\)/);
      await setter.press("Killer");
      await setter.drag([4, 1], [4, 2]);
      await setter.answer("7");
      await setter.file(/Killer\(cells: "r4c1 r4c2", sum: 7\)/);
      await setter.sees("multiple");
      await setter.page.locator("#findings .chip").first().click();
      await setter.sees("unique");

      await setter.press("Share");
      await setter.press("This page");
      await setter.page.waitForFunction(() => document.getElementById("link").value);
      const friend = await Setter.at(await browser.newContext(), await setter.page.inputValue("#link"));
      assert.equal(await friend.file(), await setter.file());
      await friend.page.context().close();
    });

    story("edges, corners, margins and regions are drawn, and comments stay", async (setter) => {
      await setter.open("Puzzle(size: 4, // mine\n)");
      await setter.press("White Dot");
      await setter.drag([1, 1.45]);
      await setter.file(/WhiteDot\("r1c1 r1c2"\)/);
      await setter.press("Quadruple");
      await setter.drag([2.4, 2.4]);
      await setter.answer("1 2");
      await setter.file(/Quadruple\(cells: "r2c2 r2c3 r3c2 r3c3", digits: \[1, 2\]\)/);
      await setter.press("Sandwich");
      await setter.drag([2, 0]);
      await setter.answer("5");
      await setter.file(/Sandwich\(from: "left r2", sum: 5\)/);
      await setter.press("Regions");
      await setter.drag([1, 1], [1, 3], [2, 3]);
      assert.match(await setter.file(/regions/), /\/\/ mine/);
    });

    story("the keyboard alone types, draws and undoes", async (setter) => {
      const keys = async (...pressed) => {
        for (const key of pressed) await setter.page.keyboard.press(key);
      };
      await keys("ArrowDown", "5", "/");
      await setter.page.keyboard.type("renban");
      await keys("Enter", "Shift+ArrowDown", "Shift+PageDown", "Enter");
      assert.match(await setter.file(/Renban\("r1c1 r2c1 r3c2"\)/), /5 \. \./);
      await keys("Control+z");
      await setter.file(/^(?![\s\S]*Renban)[\s\S]*5/);
      await keys("Control+Shift+z");
      await setter.file(/Renban/);
    });

    story(
      "a tablet gives digits by touch",
      async (setter) => {
        await setter.page.touchscreen.tap(...(await setter.spot(1, 2)));
        await setter.page.locator("#keypad").getByText("7").tap();
        await setter.file(/\. 7 \./);
      },
      { hasTouch: true, viewport: { width: 820, height: 1180 } },
    );

    story("a clash is named, and a clue is switched off and on", async (setter) => {
      await setter.open(NONE);
      await setter.sees("none");
      await setter.page.locator("#findings .bad", { hasText: "r4c3" }).waitFor();
      await setter.press("r4c3");
      await setter.sees("unique");
      await setter.press("Clues");
      await setter.press("Switch on");
      await setter.sees("none");
    });

    story("skipped rules, faults and endless work never look like a verdict", async (setter) => {
      const markup = "<img src=x onerror=alert(1)>";
      await setter.open(`Puzzle(size: 4, title: "${markup}", givens: "${UNIQUE}", skipped: ["${markup}"])`);
      await setter.sees("skipped");
      assert.equal(await setter.page.textContent("#title"), markup);
      assert.equal(await setter.page.locator("img").count(), 0);

      await setter.press("File");
      await setter.page.fill("#text", "Puzzle(\n  rules: [Kiler],\n)");
      await setter.press("Show the place");
      assert.equal(await setter.page.evaluate(() => getSelection().toString()), "Kiler");
      await setter.page.fill("#text", ENDLESS);
      await setter.sees("working");
      await setter.page.fill("#text", UNIQUE);
      await setter.sees("unique");
    });

    story("work survives a reload, a second tab and an opened link", async (setter, context) => {
      await setter.open(`Puzzle(size: 4, title: "First")`);
      await setter.page.waitForFunction(() => location.hash);
      await setter.drag([1, 1]);
      await setter.page.keyboard.press("3");
      const first = await setter.file(/3 \./);
      await setter.page.reload();
      assert.equal(await setter.file(), first);

      const other = await Setter.at(context, host.address);
      await other.drag([4, 4]);
      await other.page.keyboard.press("2");
      await other.file(/\. 2/);
      await setter.page.reload();
      assert.equal(await setter.file(), first);
      await setter.open(UNIQUE);
      const kept = await setter.page.evaluate(() => Object.values(localStorage).map((saved) => JSON.parse(saved).text));
      assert.ok(kept.includes(first) && kept.includes(await other.file()));
    });

    story("a reload shows the last edit even if the address lags behind", async (setter) => {
      await setter.open(`Puzzle(size: 4, title: "First")`);
      await setter.page.waitForFunction(() => location.hash);
      await setter.page.evaluate(() => {
        history.replaceState(null, "");
        history.replaceState = () => {};
      });
      await setter.drag([1, 1]);
      await setter.page.keyboard.press("3");
      const edited = await setter.file(/3 \./);
      await setter.page.reload();
      assert.equal(await setter.file(), edited);
    });

    story("a file in an older encoding is opened, and a reading keeps its comments", async (setter) => {
      const text = 'Puzzle(size: 4, instructions: "Digits on a palindrome read the same both ways.") // naïve';
      for (const [encoding, ending] of [
        ["utf16le", "café"],
        ["latin1", "crème"],
      ]) {
        const buffer = Buffer.from(`${text} ${ending}`, encoding);
        await setter.press("Open");
        await setter.page.setInputFiles("dialog input[type=file]", { name: "a.ron", mimeType: "text/plain", buffer });
        await setter.file(new RegExp(`naïve ${ending}`));
      }
      await setter.page.locator("#caveats button").first().click();
      await setter.answer('Palindrome("r2c3 r3c2")');
      assert.match(await setter.file(/Palindrome/), /\/\/ naïve crème/);
    });

    story("counting, finishing a draft and the explanation are a click away", async (setter) => {
      await setter.open("Puzzle(size: 4) // mine");
      await setter.press("Count solutions");
      await setter.page.getByText("Exactly 288.").waitFor();
      await setter.press("Finish the draft");
      await setter.sees("unique");
      assert.match(await setter.file(/givens/), /\/\/ mine/);
      await setter.page.locator("#findings", { hasText: "score" }).waitFor();
      await setter.press("Explain");
      await setter.page.getByText("Step 1 of").waitFor();
    });
  });
}

/** The puzzle that is being edited. Its text is the only state; gridproof makes each change to it and each view of it. */

import { ask } from "./solver.js";
import * as storage from "./storage.js";

/** @import { View } from "./types.js" */

const UNDO_STEPS = 200;

/** Fires `stale` when the text is about to change, and `change` when `view` or `fault` is that of the new text. */
class Puzzle extends EventTarget {
  text = "";
  /** @type {View | undefined} That of the last text that could be read. */
  view;
  /** @type {unknown} Why the text cannot be read. */
  fault;
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #typedAt = 0;

  /** Each task starts from the text that the one before it left. @param {() => Promise<void>} task */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string} text @param {View} [view] Its view, if that is known. */
  async #show(text, view) {
    this.dispatchEvent(new Event("stale"));
    this.text = text;
    this.fault = undefined;
    storage.save(text, (view ?? this.view)?.title ?? "");
    try {
      this.view = view ?? (await ask("edit", { puzzle: text }));
    } catch (error) {
      this.fault = error;
    }
    this.dispatchEvent(new Event("change"));
  }

  #remember() {
    this.past = [...this.past.slice(-UNDO_STEPS), this.text];
    this.future = [];
  }

  /** Makes changes as one step. If gridproof refuses them, the puzzle stays as it was. @param {(object | string)[]} changes */
  change(...changes) {
    return this.rewrite((puzzle) => ask("edit", { puzzle, changes }));
  }

  /** @param {(text: string) => Promise<View>} make */
  rewrite(make) {
    return this.#inTurn(async () => {
      const view = await make(this.text);
      if (view.text === this.text) return;
      this.#remember();
      await this.#show(view.text, view);
    });
  }

  /** Takes typed text, sound or not. A burst of typing is one step to undo. @param {() => string} typed */
  type(typed) {
    return this.#inTurn(async () => {
      if (typed() === this.text) return;
      if (Date.now() - this.#typedAt > 1500) this.#remember();
      this.#typedAt = Date.now();
      await this.#show(typed());
    });
  }

  /**
   * Opens a puzzle in any format. The one before it stays among the saved.
   * @param {string} source
   * @param {string} [bytes] Its bytes in Base64, if it is a file.
   */
  open(source, bytes) {
    return this.#inTurn(async () => {
      const shared = await storage.puzzleIn(source);
      const view = await ask("edit", { puzzle: shared ?? bytes ?? source, base64: Boolean(bytes && !shared) });
      await storage.startAfresh();
      this.past = [];
      this.future = [];
      await this.#show(view.text, view);
    });
  }

  /** @param {storage.Saved} saved */
  resume(saved) {
    return this.#inTurn(async () => {
      await storage.resume(saved);
      this.past = [];
      this.future = [];
      await this.#show(saved.text);
    });
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  #travel(from, to) {
    return this.#inTurn(async () => {
      const text = this[from].pop();
      if (text === undefined) return;
      this[to].push(this.text);
      await this.#show(text);
    });
  }

  undo() {
    return this.#travel("past", "future");
  }

  redo() {
    return this.#travel("future", "past");
  }
}

export const puzzle = new Puzzle();

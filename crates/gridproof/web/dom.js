/** Small helpers for the document. Words always go in as text nodes, so a puzzle's text never becomes markup. */

/** @typedef {Node | string | false | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** @param {string} label @param {() => unknown} act @param {string} className */
export function button(label, act, className = "") {
  return element("button", { type: "button", className, onclick: () => attempt(act) }, label);
}

/** @param {Child[]} children */
export const row = (...children) => element("div", { className: "row" }, ...children);
/** @param {Child[]} children */
export const paragraph = (...children) => element("p", {}, ...children);
/** @param {string} text */
export const heading = (text) => element("h3", {}, text);
/** @param {string} text */
export const aside = (text) => element("p", { className: "faint" }, text);

let noticeTimer = 0;

/** @param {string} message */
export function notify(message) {
  const notice = byId("notice");
  notice.textContent = message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(
    () => {
      notice.hidden = true;
    },
    4000 + 40 * message.length,
  );
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
/** @param {unknown} error */
export const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** Does what the user asked for, and tells them if it fails. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    if (!isCancelled(error)) notify(messageOf(error));
  }
}

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => element("label", {}, text, control);

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

export const closeDialog = () => dialog.close();

/**
 * Opens the dialog. If `accept` fails, it stays open and says why, so nothing typed is lost.
 * @param {string} title
 * @param {Child[]} contents
 * @param {{ label: string, act: () => unknown }} [accept]
 */
export function showDialog(title, contents, accept) {
  const fault = element("p", { className: "bad", role: "alert" });
  const submit = accept && element("button", { className: "primary" }, accept.label);
  const buttons = row(submit, button(accept ? "Cancel" : "Close", closeDialog));
  const form = element("form", {}, element("h2", {}, title), ...contents, fault, buttons);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!submit || submit.disabled) return;
    submit.disabled = true;
    try {
      await accept.act();
      closeDialog();
    } catch (error) {
      fault.textContent = messageOf(error);
      submit.disabled = false;
    }
  };
  fill(dialog, form);
  dialog.showModal();
}

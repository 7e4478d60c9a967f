// Buttons, fields and dialogs.

/** @import {Attributes, Child} from "./dom.js" */
import { el, uniqueId } from "./dom.js";
import { clearNotice, notifyError } from "./notices.js";
import { surface } from "./surface.js";

/**
 * Runs a control's action, one at a time, and tells the user if it fails. The control is not disabled meanwhile, since
 * that would drop the keyboard's focus.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
async function perform(control, action) {
  if (control.getAttribute("aria-busy") === "true") {
    return;
  }
  control.setAttribute("aria-busy", "true");
  clearNotice();
  try {
    await action();
  } catch (error) {
    notifyError(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => perform(element, action));
  return element;
}

/** @param {Child} label */
export function submitButton(label) {
  return el("button", { type: "submit", class: "primary" }, label);
}

/**
 * @param {() => unknown} action Run on submitting.
 * @param {Child[]} children
 */
export function form(action, ...children) {
  const element = el("form", { class: "stack" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    perform(event.submitter ?? element, action);
  });
  return element;
}

/**
 * A control with its label and, if given, a hint.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control, hint = "") {
  control.id = uniqueId();
  const hintLine = hint && el("p", { id: uniqueId(), class: "muted small" }, hint);
  if (hintLine) {
    control.setAttribute("aria-describedby", hintLine.id);
  }
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control, hintLine);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {Attributes} attributes
 */
export function select(choices, attributes = {}) {
  const options = choices.map(([value, label]) => el("option", { value }, label));
  return el("select", attributes, options);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 */
export function checkField(label, checkbox) {
  return el("label", { class: "check" }, checkbox, label);
}

/**
 * Asks before a step that cannot be taken back.
 * @param {{title: string, text: string, yes: string, no?: string}} words
 * @param {AbortSignal} [signal] Withdraws the question.
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = "Cancel" }, signal) {
  const [heading, body] = [el("h2", { id: uniqueId() }, title), el("p", { id: uniqueId() }, text)];
  const dialog = el("dialog", { class: "card", "aria-labelledby": heading.id, "aria-describedby": body.id });
  const answers = [
    el("button", { onclick: () => dialog.close() }, no),
    el("button", { class: "primary", onclick: () => dialog.close("yes") }, yes),
  ];
  dialog.append(heading, body, el("div", { class: "row end" }, answers));
  surface().append(dialog);
  dialog.showModal();
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const address = URL.createObjectURL(content);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

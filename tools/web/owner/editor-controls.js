// Controls that keep a member of the editor's draft up to date. Each change rises through the form as an input event.

/** @import {Attributes, Child} from "../shared/dom.js" */
import { button, checkField, field, select } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { sharedTools } from "./text-box.js";

/** Options and parts are lettered A to Z. */
const MOST_ROWS = 26;

/** @param {HTMLElement} element */
export const announceInput = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** @type {<Name extends string>(label: string, holder: Record<Name, string>, name: Name, hint?: string) => HTMLElement} */
export function lineField(label, holder, name, hint) {
  const input = el("input", { value: holder[name], autocomplete: "off", dir: "auto" });
  input.addEventListener("input", () => (holder[name] = input.value));
  return field(label, input, hint);
}

/** @type {<Name extends string>(label: string, holder: Record<Name, number>, name: Name, attributes?: Attributes) => HTMLElement} */
export function numberField(label, holder, name, attributes = {}) {
  const input = el("input", { type: "number", min: 0, step: "any", value: holder[name] || "", ...attributes });
  input.addEventListener("input", () => (holder[name] = Number(input.value)));
  return field(label, input);
}

/** @type {<Name extends string>(label: string, holder: Record<Name, boolean>, name: Name) => HTMLElement} */
export function tickField(label, holder, name) {
  const input = el("input", { type: "checkbox", checked: holder[name] });
  input.addEventListener("input", () => (holder[name] = input.checked));
  return checkField(label, input);
}

/** @type {<Name extends string>(label: string, holder: Record<Name, string>, name: Name, choices: Record<string, string>) => HTMLElement} */
export function choiceField(label, holder, name, choices) {
  const list = select(Object.entries(choices));
  list.value = holder[name];
  list.addEventListener("input", () => (holder[name] = list.value));
  return field(label, list);
}

/** @type {<Name extends string>(label: string, holder: Record<Name, string[]>, name: Name, hint: string) => HTMLElement} */
export function listField(label, holder, name, hint) {
  const box = el("textarea", { rows: 2, dir: "auto" }, holder[name].join("\n"));
  box.addEventListener("input", () => (holder[name] = box.value.split("\n").filter((line) => line.trim())));
  return field(label, box, hint);
}

/**
 * Rows that can be added, moved and removed.
 * @template Entry
 * @param {Entry[]} entries They are changed in place.
 * @param {object} look
 * @param {string} look.legend
 * @param {(place: number) => string} look.name Of a row, as in "option B".
 * @param {(entry: Entry, place: number) => Child} look.row
 * @param {Record<string, () => Entry>} look.add Makes a new entry, by the label of its button.
 * @param {boolean} [look.movable]
 * @param {boolean} [look.hasTools]
 * @param {(place: number) => void} [look.onRemove]
 */
export function rowList(entries, { legend, name, row, add, movable = false, hasTools = false, onRemove }) {
  const list = el("ul", { class: "editor-rows" });
  /** @type {(place: number, selector: string) => void} */
  const redraw = (place, selector) => {
    draw();
    announceInput(list);
    const control = list.children[place]?.querySelector(selector) ?? adders[0];
    /** @type {HTMLElement} */ (control).focus();
  };
  /** @type {(entry: Entry, place: number) => HTMLElement} */
  const entryRow = (entry, place) => {
    const moveUp = () => {
      entries.splice(place - 1, 2, entry, entries[place - 1]);
      redraw(place - 1, ".up:enabled, textarea");
    };
    const remove = () => {
      entries.splice(place, 1);
      onRemove?.(place);
      redraw(place, "textarea, input");
    };
    return el(
      "li",
      {},
      el("div", { class: "row-fields" }, row(entry, place)),
      movable &&
        button(icon("up"), moveUp, {
          class: "quiet up",
          "aria-label": `Move up ${name(place)}`,
          disabled: place === 0,
        }),
      button(icon("cross"), remove, { class: "quiet", "aria-label": `Remove ${name(place)}` }),
    );
  };
  const adders = Object.entries(add).map(([label, make]) =>
    button(label, () => redraw(entries.push(make()) - 1, "textarea, input")),
  );
  const draw = () => {
    fill(list, entries.map(entryRow));
    adders.forEach((adder) => (adder.hidden = entries.length >= MOST_ROWS));
  };
  draw();
  return el(
    "fieldset",
    {},
    el("legend", {}, legend),
    list,
    el("div", { class: "row" }, adders, hasTools && sharedTools(list)),
  );
}

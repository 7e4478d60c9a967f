// A question's heading, and its options as native radio buttons or checkboxes.

/** @import {Child} from "./dom.js" */
/** @import {Option, Question} from "./types.js" */
import { finePrint } from "./blocks.js";
import { el, uniqueId } from "./dom.js";
import { richText } from "./rich-text.js";

/**
 * @param {string} title
 * @param {Question} question
 * @param {Child[]} extras
 */
export function questionHeading(title, question, ...extras) {
  const domain = question.domain && finePrint(question.domain);
  return el("div", { class: "question-heading" }, el("div", {}, el("h1", { tabindex: -1 }, title), domain), ...extras);
}

export class OptionPicker {
  #inputs;

  /**
   * @param {Option[]} options
   * @param {{legend: Child, multiple: boolean, onPick?: () => void}} settings
   */
  constructor(options, { legend, multiple, onPick }) {
    const [name, type] = [uniqueId(), multiple ? "checkbox" : "radio"];
    this.#inputs = options.map(({ label }) => el("input", { type, name, value: label, onchange: onPick }));
    const rows = options.map(({ label, text, text_blocks }, index) =>
      el(
        "label",
        { class: "option" },
        this.#inputs[index],
        el("span", { class: "letter" }, label),
        " ",
        richText(text, text_blocks),
      ),
    );
    this.element = el("fieldset", { class: "options" }, el("legend", {}, legend), rows);
  }

  get picked() {
    return this.#inputs.filter((input) => input.checked).map((input) => input.value);
  }

  set picked(labels) {
    this.#inputs.forEach((input) => (input.checked = labels.includes(input.value)));
  }

  /**
   * Picks by letter, or by digit counting from 1.
   * @param {string} key
   */
  press(key) {
    const input = this.#inputs.find(({ value }, index) => value === key.toUpperCase() || String(index + 1) === key);
    input?.focus();
    input?.click();
    return input !== undefined;
  }
}

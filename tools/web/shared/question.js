// A question to answer: native radio buttons or checkboxes, with letter keys while the question has the focus.

/** @import {Child} from "./dom.js" */
/** @import {Option, Question} from "./types.js" */
import { finePrint, note } from "./blocks.js";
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
   * @param {{legend: string, multiple: boolean, onPick?: () => void}} settings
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

/**
 * @param {Question} question
 * @param {{heading: HTMLElement, actions: HTMLElement, onPick: () => void, onEnter: () => void}} parts
 */
export function questionCard(question, { heading, actions, onPick, onEnter }) {
  const multiple = question.choose > 1;
  const legend = multiple ? `Choose ${question.choose} answers` : "Choose one answer";
  const picker = new OptionPicker(question.options, { legend, multiple, onPick });
  const lastLabel = question.options.at(-1)?.label;
  const body = lastLabel
    ? [el("div", { class: "stem" }, richText(question.text, question.text_blocks)), picker.element]
    : note(
        "warning",
        `Question “${question.id}” has no text here, so it cannot be answered. Please tell your trainer.`,
      );
  const keys = lastLabel && el("p", { class: "keys" }, `Keyboard: A–${lastLabel} to choose, Enter to go on`);
  const element = el(
    "div",
    { class: "question", tabindex: -1 },
    el("div", { class: "card" }, heading, body),
    actions,
    keys,
  );
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) {
      return;
    }
    if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
      event.preventDefault();
      onEnter();
    } else if (picker.press(event.key)) {
      event.preventDefault();
    }
  });
  return { element, picker };
}

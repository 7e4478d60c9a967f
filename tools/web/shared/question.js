// A question's heading, and its options as native radio buttons or checkboxes.

/** @import {Child} from "./dom.js" */
/** @import {Option, Question} from "./types.js" */
import { finePrint } from "./blocks.js";
import { el, uniqueId } from "./dom.js";
import { richText, wordsOf } from "./rich-text.js";

/**
 * The keys for options that are just True and False, or Yes and No, in the options' order. Others have none.
 * @param {Option[]} options
 */
function initialsOf(options) {
  const words = options.map(({ text, text_blocks }) =>
    wordsOf(text, text_blocks).trim().replace(/\.$/, "").toUpperCase(),
  );
  return ["FALSE,TRUE", "NO,YES"].includes([...words].sort().join()) ? words.map((word) => word[0]) : [];
}

/**
 * @param {string} title
 * @param {Question} question
 * @param {Child[]} extras
 */
export function questionHeading(title, question, ...extras) {
  const domain = question.domain && finePrint(question.domain);
  return el("div", { class: "question-heading" }, el("div", {}, el("h1", { tabindex: -1 }, title), domain), ...extras);
}

/** @type {Record<string, string>} */
const SYNONYMS = { T: "Y", F: "N", Y: "T", N: "F" };

export class OptionPicker {
  #inputs;

  /**
   * @param {Option[]} options
   * @param {{legend: Child, multiple: boolean, onPick?: () => void}} settings
   */
  constructor(options, { legend, multiple, onPick }) {
    const [name, type] = [uniqueId(), multiple ? "checkbox" : "radio"];
    this.#inputs = options.map(({ label }) => el("input", { type, name, value: label, onchange: onPick }));
    this.initials = initialsOf(options);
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
   * Whether a key stands for True or False, or for Yes or No, and the options are such a pair.
   * @param {string} key
   */
  isInitial(key) {
    return this.initials.length > 0 && key.toUpperCase() in SYNONYMS;
  }

  /**
   * Picks by letter, by initial, or by digit counting from 1.
   * @param {string} key
   */
  press(key) {
    const letter = key.toUpperCase();
    const input = this.#inputs.find(({ value }, index) =>
      this.isInitial(key)
        ? [letter, SYNONYMS[letter]].includes(this.initials[index])
        : value === letter || String(index + 1) === key,
    );
    input?.focus();
    input?.click();
    return input !== undefined;
  }
}

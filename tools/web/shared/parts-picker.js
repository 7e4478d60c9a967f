// The controls of a question whose parts are typed or picked: in the stem's gaps where they fit, and otherwise below it.

/** @import {Child} from "./dom.js" */
/** @import {Option, Question, QuestionPart} from "./types.js" */
import { select } from "./controls.js";
import { el, focusedElement, uniqueId } from "./dom.js";
import { plainWords } from "./plain-text.js";
import { OptionPicker } from "./question.js";
import { richText, wordsOf } from "./rich-text.js";
import { openGaps } from "./gaps.js";

const LONGEST_ANSWER = 500;
/** What a closed list can show on a phone. */
const LONGEST_LISTED_CHOICE = 32;

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {HTMLElement} target What takes the focus.
 * @property {() => string} read
 * @property {(answer: string) => void} write
 * @property {(key: string) => boolean} [press] Whether the key picked something.
 */

/** @param {Option} choice */
const fitsInList = ({ text, text_blocks: blocks }) =>
  !blocks && text.length <= LONGEST_LISTED_CHOICE && plainWords(text) === text;

/** @param {Option} choice */
export const choiceWords = ({ text, text_blocks: blocks }) => plainWords(wordsOf(text, blocks));

/**
 * A phone's keypad for numbers may have no minus. A keyboard has one, so Tab skips this.
 * @param {HTMLInputElement} input
 */
function signButton(input) {
  const changeSign = () => {
    input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`;
    input.dispatchEvent(new Event("input"));
    input.focus();
  };
  const attributes = { type: "button", class: "sign", tabindex: -1, "aria-label": "Change the sign" };
  return el("button", { ...attributes, onclick: changeSign }, "±");
}

/** @type {(part: QuestionPart, onType: () => void) => Control} */
function typedControl({ kind }, onType) {
  const input = el("input", {
    // Not type="number", which drops a comma or a fraction without a word.
    type: "text",
    inputmode: kind === "number" ? "decimal" : "text",
    maxlength: LONGEST_ANSWER,
    dir: kind === "number" ? "ltr" : "auto",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: onType,
  });
  return {
    element: el("span", { class: `typed ${kind}-part` }, input, kind === "number" && signButton(input)),
    target: input,
    read: () => input.value.trim(),
    write(answer) {
      // The space before a word that is still to come must stay.
      if (answer !== input.value.trim()) {
        input.value = answer;
      }
    },
  };
}

/** @type {(part: QuestionPart, onPick: () => void) => Control} */
function listControl({ choices }, onPick) {
  const lettered = !choices.every(fitsInList);
  /** @type {[string, string][]} */
  const entries = choices.map((choice) => [choice.label, (lettered ? `${choice.label}. ` : "") + choiceWords(choice)]);
  const list = select([["", "Choose…"], ...entries], { onchange: onPick });
  return { element: list, target: list, read: () => list.value, write: (answer) => (list.value = answer) };
}

/** @type {(part: QuestionPart, legend: Child, onPick: () => void) => Control} */
function radioControl({ choices }, legend, onPick) {
  const picker = new OptionPicker(choices, { legend, multiple: false, onPick });
  picker.element.classList.add("part");
  picker.element.classList.toggle("side-by-side", choices.length <= 3 && choices.every(fitsInList));
  return {
    element: picker.element,
    target: picker.element.getElementsByTagName("input")[0],
    read: () => picker.picked[0] ?? "",
    write: (answer) => (picker.picked = [answer]),
    press: (key) => picker.isInitial(key) && picker.press(key),
  };
}

/**
 * Spells out choices that a list cannot show, such as formulas and pictures.
 * @param {Option[]} choices
 */
function choiceKey(choices) {
  const rows = choices.map(({ label, text, text_blocks: blocks }) =>
    el("li", { class: "option" }, el("span", { class: "letter" }, label), richText(text, blocks)),
  );
  return el("ul", { class: "options", "aria-label": "Choices" }, rows);
}

/** @type {(question: Question, index: number) => Child} */
function labelOf({ kind, parts }, index) {
  const { prompt, prompt_blocks: blocks } = parts[index];
  if (prompt) {
    const place = parts.length > 1 && el("span", { class: "gap-number" }, String(index + 1));
    return el("span", { class: "prompt" }, place, " ", richText(prompt, blocks));
  }
  return kind === "blanks" ? `Blank ${index + 1}` : kind === "number" ? "Your answer, as a number" : "Your answer";
}

export class PartsPicker {
  #controls;

  /**
   * @param {Question} question
   * @param {HTMLElement} stem Its gaps are given their controls.
   * @param {(typing: boolean) => void} onPick
   */
  constructor(question, stem, onPick) {
    const { kind, parts } = question;
    const gaps = openGaps(question, stem);
    const shared = parts[0].choices;
    const hasKey =
      kind === "matching" &&
      !shared.every(fitsInList) &&
      parts.every(({ choices }) => JSON.stringify(choices) === JSON.stringify(shared));
    this.element = el("div", { class: "stack parts" }, hasKey && choiceKey(shared));
    this.#controls = parts.map((part, index) => {
      const gap = part.prompt ? null : gaps[index];
      const listed = hasKey || ((gap !== null || kind === "matching") && part.choices.every(fitsInList));
      if (part.kind === "pick" && !listed) {
        const radios = radioControl(part, labelOf(question, index), () => onPick(false));
        this.element.append(radios.element);
        return radios;
      }
      const control = (part.kind === "pick" ? listControl : typedControl)(part, () => onPick(part.kind !== "pick"));
      control.target.id = uniqueId();
      const label = el("label", { for: control.target.id, class: gap && "unseen" }, labelOf(question, index));
      if (gap) {
        gap.append(label, control.element);
      } else {
        this.element.append(el("div", { class: part.prompt ? "field part pair" : "field" }, label, control.element));
      }
      return control;
    });
  }

  get picked() {
    const answers = this.#controls.map((control) => control.read());
    return answers.some(Boolean) ? answers : [];
  }

  set picked(answers) {
    this.#controls.forEach((control, index) => control.write(answers[index] ?? ""));
  }

  /**
   * Enter in a box moves on to a later part that is empty. A character typed outside any control goes into the first
   * part. The only shortcuts are the initials of a statement's True and False, or Yes and No.
   * @param {string} key
   * @returns {boolean} Whether that used the key up.
   */
  press(key) {
    const focused = focusedElement();
    if (key === "Enter") {
      const index = this.#controls.findIndex(({ element }) => element.contains(focused));
      const next = index < 0 ? undefined : this.#controls.slice(index + 1).find((control) => !control.read());
      next?.target.focus();
      return next !== undefined;
    }
    if (/^\S$/u.test(key) && !focused?.matches("input, select, button")) {
      this.#controls[0].target.focus();
    }
    return this.#controls.find(({ element }) => element.contains(focusedElement()))?.press?.(key) ?? false;
  }

  /**
   * @param {number} part From 1, or 0 for none.
   * @param {boolean} focus
   */
  markFaulty(part, focus) {
    this.#controls.forEach(({ target }, index) => (target.ariaInvalid = index + 1 === part ? "true" : null));
    if (focus) {
      this.#controls[part - 1]?.target.focus();
    }
  }
}

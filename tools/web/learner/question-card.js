// A question to answer, of any kind, and the keys that work while it has the focus.

/** @import {Answer, Learner, Question} from "../shared/types.js" */
import { note } from "../shared/blocks.js";
import { el, fill } from "../shared/dom.js";
import { sentence } from "../shared/format.js";
import { OptionPicker } from "../shared/question.js";
import { richText } from "../shared/rich-text.js";
import { noteControl } from "./note-control.js";
import { OrderPicker } from "./order-picker.js";
import { PartsPicker } from "./parts-picker.js";
import { unanswerableNote } from "./unanswerable.js";

/** @type {(question: Question, picked: string[]) => Answer} */
export const answerOf = (question, picked) => (question.parts.length > 0 ? { parts: picked } : { answer: picked });

/**
 * A picker's `picked` holds the options' labels or each part's answer, and is empty while nothing is given.
 * @param {Question} question
 * @param {(typing?: boolean) => void} onPick
 */
function pickerFor(question, onPick) {
  const stem = el("div", { class: "stem" }, richText(question.text, question.text_blocks));
  if (question.kind === "ordering") {
    const keys = "Tab to an arrow, then ↑ or ↓ to move its row";
    return { stem, picker: new OrderPicker(question.parts, onPick), keys };
  }
  if (question.parts.length > 0) {
    const keys =
      question.kind === "number" || question.kind === "text" ? "Enter to go on" : "Tab to move between parts";
    return { stem, picker: new PartsPicker(question, stem, onPick), keys };
  }
  const multiple = question.choose > 1;
  const legend = multiple ? `Choose ${question.choose} answers` : "Choose one answer";
  const picker = new OptionPicker(question.options, { legend, multiple, onPick: () => onPick() });
  const letters = picker.initials.join(" or ") || `A–${question.options.at(-1)?.label}`;
  return { stem, picker, keys: `${letters} to choose, Enter to go on` };
}

/**
 * @param {Learner} learner
 * @param {Question} question
 * @param {{heading: HTMLElement, actions: HTMLElement, onPick: (typing?: boolean) => void, onEnter: () => void}} parts
 */
export function questionCard(learner, question, { heading, actions, onPick, onEnter }) {
  const { stem, picker, keys } = pickerFor(question, onPick);
  const isBare = !question.answerable;
  const body = isBare ? unanswerableNote(question) : [stem, picker.element];
  const refusal = el("div", { class: "refusal", role: "alert" });
  const element = el(
    "div",
    { class: "question", tabindex: -1 },
    el("div", { class: "card" }, heading, body, refusal, noteControl(learner, question.id, { keyShown: false })),
    actions,
    !isBare && el("p", { class: "keys" }, `Keyboard: ${keys}`),
  );
  element.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) {
      return;
    }
    // Buttons and lists have their own use for Enter.
    if (key === "Enter" && !(target instanceof HTMLButtonElement || target instanceof HTMLSelectElement)) {
      event.preventDefault();
      if (!picker.press(key)) {
        onEnter();
      }
    } else if (key !== "Enter" && picker.press(key)) {
      event.preventDefault();
    }
  });
  /**
   * Shows why the server would not take the answer, or with null stops showing it.
   * @param {unknown} error
   */
  const showRefusal = (error, { focus = false } = {}) => {
    const message = error ? sentence(error) : "";
    // An alert that is filled again is read out again.
    if (focus || !message || !refusal.textContent?.endsWith(message)) {
      fill(refusal, message && note("bad", el("strong", {}, "Not saved"), message));
    }
    if (picker instanceof PartsPicker) {
      picker.markFaulty(message ? Number(/^Part (\d+) /.exec(message)?.[1] ?? 1) : 0, focus);
    }
    if (focus) {
      refusal.scrollIntoView({ block: "nearest" });
    }
  };
  return { element, picker, showRefusal };
}

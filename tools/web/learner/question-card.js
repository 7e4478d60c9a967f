// A question to answer, of any kind, and the keys that work while it has the focus.

/** @import {Answer, Learner, Question} from "../shared/types.js" */
import { note } from "../shared/blocks.js";
import { el, fill } from "../shared/dom.js";
import { sentence } from "../shared/format.js";
import { PartsPicker } from "../shared/parts-picker.js";
import { pickerFor } from "../shared/pickers.js";
import { noteControl } from "./note-control.js";
import { unanswerableNote } from "./unanswerable.js";

/** @type {(question: Question, picked: string[]) => Answer} */
export const answerOf = (question, picked) => (question.parts.length > 0 ? { parts: picked } : { answer: picked });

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

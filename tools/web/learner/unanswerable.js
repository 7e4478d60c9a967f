// The way past a question that has no text or no key.

/** @import {Question} from "../shared/types.js" */
/** @import {Sitting} from "./sitting.js" */
import { note } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { questionHeading } from "../shared/question.js";

/** @param {Question} question */
export const unanswerableNote = ({ id }) =>
  note("warning", `Question “${id}” lacks its text or its key, so it cannot be answered. Please tell your trainer.`);

/**
 * @param {Sitting} sitting
 * @param {Question} question
 * @param {string} title
 */
export function skipScreen(sitting, question, title) {
  const skip = () => sitting.send({ kind: "skip", item: question.id });
  return el(
    "div",
    { class: "question" },
    el("div", { class: "card" }, questionHeading(title, question), unanswerableNote(question)),
    el("div", { class: "actions" }, button("Skip this question", skip, { class: "primary" })),
  );
}

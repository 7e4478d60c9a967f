// The parts of a marked question: each one's answer, mark and accepted answers.

/** @import {ReviewedPart, ReviewedQuestion} from "../shared/types.js" */
import { finePrint } from "../shared/blocks.js";
import { el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { richText } from "../shared/rich-text.js";
import { outcomeOf } from "./outcome.js";

/** @type {(part: ReviewedPart, title: string, answers: string[]) => HTMLElement} */
function answerLine({ choices }, title, answers) {
  const shown = answers.map((answer) => {
    const choice = choices.find(({ label }) => label === answer);
    return el("dd", { dir: "auto" }, choice ? richText(choice.text, choice.text_blocks) : answer);
  });
  return el("div", {}, el("dt", {}, title), shown);
}

/**
 * @param {ReviewedPart} part
 * @param {number} index
 * @param {ReviewedPart[]} parts
 */
function markedPart(part, index, parts) {
  const { prompt, answer, accepted } = part;
  const outcome = outcomeOf({ ...part, answered: answer !== "" });
  const lines = [
    answer && answerLine(part, "Your answer", [answer]),
    accepted.some((one) => one !== answer) &&
      answerLine(part, accepted.length > 1 ? "Accepted" : "Right answer", accepted),
  ];
  const body = el(
    "div",
    {},
    prompt && richText(prompt, part.prompt_blocks),
    el("dl", { class: "answers" }, lines),
    el("p", { class: "mark" }, icon(outcome.icon), outcome.name),
  );
  const place = parts.length > 1 && el("span", { class: "letter" }, String(index + 1));
  return el("li", { class: `option ${outcome.tone}` }, place, body);
}

/** @param {ReviewedQuestion} question */
export function markedParts({ parts, correct, max_score: most }) {
  const isAllOrNothing = parts.length > 1 && most === 1 && !correct;
  const list = el("ol", { class: "options marked-parts" }, parts.map(markedPart));
  return el("div", { class: "stack" }, list, isAllOrNothing && finePrint("Every part must be right to earn the mark."));
}

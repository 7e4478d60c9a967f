// A question with its key and explanations, and the learner's way to say that it is wrong.

/** @import {Block, Learner, ReviewedOption, ReviewedQuestion} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, disclosure, focusOn, note } from "../shared/blocks.js";
import { field, form, submitButton } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { openGaps } from "../shared/gaps.js";
import { icon } from "../shared/icons.js";
import { richText } from "../shared/rich-text.js";
import { crowdSummary, optionShares } from "./crowds.js";
import { markedParts } from "./marked-parts.js";
import { noteControl } from "./note-control.js";
import { outboxOf } from "./outbox.js";
import { outcomeOf } from "./outcome.js";

/** The server takes 2,000 bytes, and a character is at most three for each unit that `maxlength` counts. */
const LONGEST_COMMENT = 660;

/**
 * @param {ReviewedOption} option
 * @param {ReviewedQuestion} question
 */
function markedOption({ label, text, text_blocks, explanation, explanation_blocks }, question) {
  const [isKey, isPicked] = [question.key.includes(label), question.answer.includes(label)];
  const tone = isKey ? "good" : isPicked ? "bad" : "";
  const words = isKey ? (isPicked ? "Your answer, and right" : "Right answer") : "Your answer";
  const mark = tone && el("p", { class: "mark" }, icon(isKey ? "check" : "cross"), words);
  const why = explanation && el("div", { class: "why" }, richText(explanation, explanation_blocks));
  const letter = el("span", { class: "letter" }, label);
  const shares = optionShares(question, label);
  return el("li", { class: `option ${tone}` }, letter, el("div", {}, richText(text, text_blocks), mark, why, shares));
}

/** @param {string | null} address */
function sourceLink(address) {
  const attributes = { href: address, target: "_blank", rel: "noopener noreferrer" };
  return /^https?:\/\//.test(address ?? "") && el("p", {}, el("a", attributes, "Read the source"));
}

/**
 * @param {Learner} learner
 * @param {string} item
 */
function problemForm(learner, item) {
  const comment = el("textarea", { rows: 3, maxlength: LONGEST_COMMENT });
  const send = async () => {
    await outboxOf(learner).send(api.itemReport(learner, item, comment.value));
    const thanks = note("good", "Thank you. This question is now on the owner's list to check.");
    details.replaceWith(thanks);
    focusOn(thanks);
  };
  const details = disclosure(
    "Report a problem with this question",
    form(send, field("What is wrong?", comment, "The owner sees this with your name."), submitButton("Send report")),
  );
  return details;
}

/** @param {ReviewedQuestion} question */
export function outcomeBadges(question) {
  const { name, tone } = outcomeOf(question);
  const extras = [question.flagged && badge("warning", "Flagged"), question.pilot && badge("neutral", "Not scored")];
  return el("div", { class: "row" }, badge(tone, name), extras);
}

/**
 * @param {Learner} learner
 * @param {ReviewedQuestion} question
 */
export function markedQuestion(learner, question) {
  /** @type {(tone: string, title: string, text: string | null, blocks?: Block[]) => HTMLElement | null} */
  const aside = (tone, title, text, blocks) =>
    text ? note(tone, el("strong", {}, title), richText(text, blocks)) : null;
  const options = question.options.map((option) => markedOption(option, question));
  const stem = el("div", { class: "stem" }, richText(question.text ?? question.id, question.text_blocks));
  openGaps(question, stem);
  if (question.withheld) {
    return [stem, note("neutral", question.withheld)];
  }
  return [
    stem,
    question.parts.length > 0 ? markedParts(question) : el("ul", { class: "options" }, options),
    crowdSummary(question),
    question.key_disputed && note("warning", "The answer to this question is disputed, and the owner is checking it."),
    aside("accent", "Explanation", question.explanation, question.explanation_blocks),
    aside("warning", "The trap", question.trap, question.trap_blocks),
    sourceLink(question.source_url),
    noteControl(learner, question.id, { keyShown: true }),
    !learner.guest && problemForm(learner, question.id),
  ];
}

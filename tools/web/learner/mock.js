// A mock: every answer and flag is saved as it is made, and all can be changed until the learner submits.

/** @import {Passage, Question} from "../shared/types.js" */
/** @import {Stage} from "./session.js" */
/** @import {Sitting} from "./sitting.js" */
import { card, muted, pageHeading } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, labelList } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { notify, notifyError } from "../shared/notices.js";
import { questionHeading } from "../shared/question.js";
import { answerSheet, tallyOf } from "./answer-sheet.js";
import { forgetSavedDrafts, MockAnswer } from "./mock-answer.js";
import { questionCard } from "./question-card.js";

/** @typedef {{element: HTMLElement, update: () => void, answer?: MockAnswer}} Screen */
/** @typedef {{question: (position: number) => Promise<void>, review: () => void}} Moves */

/** @param {Sitting} sitting */
const sheetOf = (sitting) => sitting.session.sheet ?? [];

/**
 * @param {Sitting} sitting
 * @param {Question} question
 * @param {Moves} go
 * @returns {Screen}
 */
function mockQuestionScreen(sitting, question, go) {
  const { id: item, position } = question;
  const { length } = sheetOf(sitting);
  // The screen changes at once, and the write follows when it can.
  const answer = new MockAnswer(sitting, question, () => {
    update();
    if (answer.refusal && !element.isConnected) {
      notify(`Your answer to question ${position} was not saved. Go back to it to correct it.`, "bad");
    }
  });
  const toggleFlag = () => {
    answer.entry.flagged = !answer.entry.flagged;
    update();
    sitting.send({ kind: "flag", item, flagged: answer.entry.flagged }).catch(notifyError);
  };

  const flag = button([icon("flag"), "Flag"], toggleFlag, { class: "flag" });
  const clear = button("Clear", () => answer.set([]), { class: "quiet", "aria-label": "Clear my answer" });
  const back = button(icon("back"), () => go.question(position - 1), { "aria-label": "Previous question" });
  back.disabled = position === 1;
  const review = button([icon("grid"), "Review"], go.review);
  const goOn = async () => {
    if (!(await answer.isTaken())) {
      showRefusal(answer.refusal, { focus: true });
    } else if (element.isConnected) {
      await (position < length ? go.question(position + 1) : go.review());
    }
  };
  const next = button([position < length ? "Next" : "Finish", icon("next")], goOn, { class: "primary" });
  const { element, picker, showRefusal } = questionCard(question, {
    heading: questionHeading(`Question ${position} of ${length}`, question, el("div", { class: "row" }, clear, flag)),
    actions: el("div", { class: "actions" }, back, review, next),
    onPick: (typing) => answer.set(picker.picked, typing),
    onEnter: () => next.click(),
  });
  const sheet = answerSheet(sheetOf(sitting), position, go.question);
  const update = () => {
    picker.picked = answer.picked;
    showRefusal(answer.refusal);
    flag.setAttribute("aria-pressed", String(answer.entry.flagged));
    clear.setAttribute("aria-disabled", String(answer.picked.length === 0));
    sheet.update(sheetOf(sitting));
  };
  return { element: el("div", { class: "mock" }, element, card("Answer sheet", sheet.element)), update, answer };
}

/** @param {Sitting} sitting */
async function submitMock(sitting) {
  const { unanswered } = tallyOf(sheetOf(sitting));
  const gaps = unanswered > 0 ? `${count(unanswered, "unanswered question")} will count as wrong. ` : "";
  const unsaved = sheetOf(sitting)
    .filter(({ position }) => sitting.drafts.picked(position))
    .map(({ position }) => `question ${position}`);
  const doubt = unsaved.length > 0 ? `Your last change to ${labelList(unsaved)} has not been saved. ` : "";
  const text = `${doubt}${gaps}You cannot change answers afterwards.`;
  if (await confirmed({ title: "Submit your exam?", text, yes: "Submit", no: "Keep going" }, sitting.signal)) {
    await sitting.send({ kind: "submit" });
  }
}

/**
 * @param {Sitting} sitting
 * @param {number} from The position to go back to.
 * @param {Moves} go
 * @returns {Screen}
 */
function reviewScreen(sitting, from, go) {
  const sheet = answerSheet(sheetOf(sitting), 0, go.question);
  const lead = muted("Filled squares are answered. Choose any question to go back to it.");
  const back = button([icon("back"), "Back"], () => go.question(from));
  const submit = button("Submit exam", () => submitMock(sitting), { class: "primary" });
  const element = el(
    "div",
    { class: "question" },
    el("div", { class: "card" }, pageHeading("Review your answers", null), lead, sheet.element),
    el("div", { class: "actions" }, back, submit),
  );
  return { element, update: () => sheet.update(sheetOf(sitting)) };
}

/**
 * Each tab stays on its own question: news from another changes only the answers and flags.
 * @param {Sitting} sitting
 * @param {Stage} stage
 */
export function runMock(sitting, stage) {
  /** @type {Screen | undefined} */
  let screen;
  let position = 1;
  /** @type {(next: Screen, timed: number, passage?: Passage | null) => void} */
  const present = (next, timed, passage) => {
    screen?.answer?.flush();
    screen = next;
    sitting.drafts.startTiming(timed);
    next.update();
    stage.show(next.element, passage);
    next.answer?.resume();
  };
  const presentQuestion = (/** @type {Question | null} */ question) => {
    if (question) {
      position = question.position;
      present(mockQuestionScreen(sitting, question, go), position, question.passage);
    }
  };
  /** @type {Moves} */
  const go = {
    async question(wanted) {
      screen?.answer?.flush();
      presentQuestion((await sitting.send({ kind: "go", position: wanted })).question);
    },
    review: () => present(reviewScreen(sitting, position, go), 0),
  };
  sitting.signal.addEventListener("abort", () => sitting.session.done || screen?.answer?.flush());
  forgetSavedDrafts(sitting);
  presentQuestion(sitting.session.question);
  sitting.onChange(() => (sitting.session.done ? stage.finish() : screen?.update()));
}

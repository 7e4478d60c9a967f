// A mock: every answer and flag is saved as it is made, and all can be changed until the learner submits.

/** @import {Passage, Question, SheetEntry} from "../shared/types.js" */
/** @import {Stage} from "./session.js" */
/** @import {Sitting} from "./sitting.js" */
import { card, muted, note, pageHeading } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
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
 * Says so, in a sentence, if an answer has more or fewer ticks than its question asks for. It is saved all the same.
 * @type {(sitting: Sitting, entry: SheetEntry) => string}
 */
function miscount({ drafts }, { position, answer }) {
  const wanted = drafts.ticksWanted(position);
  return wanted > 0 && answer.length > 0 && answer.length !== wanted
    ? `Question ${position} asks for ${wanted} answers, and you have ticked ${answer.length}.`
    : "";
}

/** @param {Sitting} sitting */
const miscounts = (sitting) => sheetOf(sitting).flatMap((entry) => miscount(sitting, entry) || []);

/**
 * @param {Sitting} sitting
 * @param {Question} question
 * @param {Moves} go
 * @returns {Screen}
 */
function mockQuestionScreen(sitting, question, go) {
  const { id: item, position } = question;
  const { length } = sheetOf(sitting);
  if (question.kind === "choice" && question.choose > 1) {
    sitting.drafts.noteTicksWanted(position, question.choose);
  }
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
  const { element, picker, showRefusal } = questionCard(sitting.learner, question, {
    heading: questionHeading(`Question ${position} of ${length}`, question, el("div", { class: "row" }, clear, flag)),
    actions: el("div", { class: "actions" }, back, review, next),
    onPick: (typing) => answer.set(picker.picked, typing),
    onEnter: () => next.click(),
  });
  const sheet = answerSheet(sheetOf(sitting), position, go.question);
  const ticks = el("div", { class: "ticks", role: "status" });
  picker.element.after(ticks);
  const update = () => {
    picker.picked = answer.picked;
    const warning = miscount(sitting, answer.entry);
    if (ticks.textContent !== warning) {
      fill(ticks, warning && note("warning", warning));
    }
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
  const [first, ...others] = miscounts(sitting);
  const more =
    others.length > 0 ? `The number of ticks is also wrong in ${count(others.length, "other question")}. ` : "";
  const text = `${doubt}${first ? `${first} ` : ""}${more}${gaps}You cannot change answers afterwards.`;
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
  const ticks = el("div", { class: "ticks" });
  const element = el(
    "div",
    { class: "question" },
    el("div", { class: "card" }, pageHeading("Review your answers", null), lead, sheet.element, ticks),
    el("div", { class: "actions" }, back, submit),
  );
  const update = () => {
    const warnings = miscounts(sitting).join("\n");
    sheet.update(sheetOf(sitting));
    fill(ticks, warnings && note("warning", warnings));
  };
  return { element, update };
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
      const warning = screen?.answer && miscount(sitting, screen.answer.entry);
      if (warning) {
        notify(warning, "warning");
      }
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

// Adaptive exams and practice: one question at a time, each answer final. Practice shows the key after each.

/** @import {Question, ReviewedQuestion, Session} from "../shared/types.js" */
/** @import {Stage} from "./session.js" */
/** @import {Sitting} from "./sitting.js" */
import { muted } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { labelList } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { clearNotice, notify } from "../shared/notices.js";
import { questionCard, questionHeading } from "../shared/question.js";
import { markedQuestion, outcomeOf } from "./marked-question.js";

/** @type {(session: Session, position: number) => string} */
const titleOf = ({ min_length: least, max_length: most }, position) =>
  `Question ${position} of ${least < most ? "at most " : ""}${most}`;

/** @param {Sitting} sitting */
async function endEarly(sitting) {
  const text = "Your answers so far count, and you will see your results. You cannot add to them afterwards.";
  if (await confirmed({ title: "Finish now?", text, yes: "Finish", no: "Keep going" }, sitting.signal)) {
    await sitting.send({ kind: "submit" });
  }
}

/**
 * @param {Sitting} sitting
 * @param {Question} question
 */
function askScreen(sitting, question) {
  const { drafts, session } = sitting;
  const answer = async () => {
    if (picker.picked.length !== question.choose) {
      notify(question.choose > 1 ? `Choose exactly ${question.choose} answers.` : "Choose an answer first.", "warning");
      return;
    }
    // The answer is final from here, however long it takes to arrive.
    picker.element.addEventListener("click", refuse);
    try {
      await sitting.send({ kind: "answer", item: question.id, answer: picker.picked, seconds: drafts.secondsSpent() });
    } finally {
      picker.element.removeEventListener("click", refuse);
    }
  };
  const refuse = (/** @type {Event} */ event) => event.preventDefault();
  const send = button(session.mode === "practice" ? "Check answer" : "Submit answer", answer, { class: "primary" });
  const end = button("Finish early", () => endEarly(sitting), { class: "quiet" });
  const { element, picker } = questionCard(question, {
    heading: questionHeading(titleOf(session, question.position), question),
    actions: el("div", { class: "actions" }, end, send),
    onPick() {
      drafts.pick(question.position, picker.picked);
      clearNotice();
    },
    onEnter: () => send.click(),
  });
  picker.picked = drafts.picked(question.position);
  return element;
}

/**
 * @param {Sitting} sitting
 * @param {ReviewedQuestion} question
 * @param {() => void} goOn
 */
function feedbackScreen({ learner, session }, question, goOn) {
  const title = question.correct ? "That's right" : `Not quite: the answer is ${labelList(question.key)}`;
  const heading = el("h1", { tabindex: -1 }, icon(question.correct ? "check" : "cross"), title);
  heading.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && goOn());
  const place = el("p", { class: "small" }, titleOf(session, question.position));
  const banner = el("div", { class: `feedback note ${outcomeOf(question).tone}` }, heading, place);
  const tally = session.score && `${session.score.right} of ${session.score.questions} right`;
  const next = button(session.done ? "See results" : "Next question", goOn, { class: "primary" });
  return el(
    "div",
    { class: "question" },
    el("div", { class: "card" }, banner, markedQuestion(learner, question)),
    el("div", { class: "actions" }, muted(tally), next),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Stage} stage
 */
export function runSteps(sitting, stage) {
  const { drafts } = sitting;
  let onScreen = "";
  /** @type {(name: string, timed: number, screen: () => HTMLElement) => void} */
  const present = (name, timed, screen) => {
    if (name !== onScreen) {
      onScreen = name;
      drafts.startTiming(timed);
      stage.show(screen());
    }
  };
  const update = () => {
    const { feedback, question } = sitting.session;
    if (feedback && feedback.position > drafts.feedbackRead) {
      const goOn = () => {
        drafts.feedbackRead = feedback.position;
        update();
      };
      present(`feedback ${feedback.position}`, 0, () => feedbackScreen(sitting, feedback, goOn));
    } else if (question) {
      present(`question ${question.position}`, question.position, () => askScreen(sitting, question));
    } else {
      stage.finish();
    }
  };
  sitting.onChange(update);
}

// Adaptive exams and practice: one question at a time, each answer final. Practice shows the key after each.

/** @import {Question, ReviewedQuestion, Session} from "../shared/types.js" */
/** @import {Stage} from "./session.js" */
/** @import {Sitting} from "./sitting.js" */
import { muted } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, labelList, pointsOf } from "../shared/format.js";
import { isRefusal } from "../shared/http.js";
import { icon } from "../shared/icons.js";
import { clearNotice, notify } from "../shared/notices.js";
import { questionHeading } from "../shared/question.js";
import { markedQuestion } from "./marked-question.js";
import { outcomeOf } from "./outcome.js";
import { answerOf, questionCard } from "./question-card.js";
import { skipScreen } from "./unanswerable.js";

/** @type {(session: Session, position: number) => string} */
const titleOf = ({ min_length: least, max_length: most }, position) =>
  `Question ${position} of ${least < most ? "at most " : ""}${most}`;

/**
 * @param {Sitting} sitting
 * @param {string} aboutPick What becomes of the answer on screen.
 */
function meansToFinish(sitting, aboutPick) {
  const text = `Your answers so far count, and you will see your results. ${aboutPick}You cannot add to them afterwards.`;
  return confirmed({ title: "Finish now?", text, yes: "Finish", no: "Keep going" }, sitting.signal);
}

/**
 * What the learner must do before an answer can be sent, if anything.
 * @param {Question} question
 * @param {string[]} picked
 */
function whatIsLacking({ kind, choose }, picked) {
  if (kind === "choice") {
    return picked.length !== choose && (choose > 1 ? `Choose exactly ${choose} answers.` : "Choose an answer first.");
  }
  return picked.length === 0 && (kind === "ordering" ? "Move the rows, or keep this order." : "Give an answer first.");
}

/** @type {(sitting: Sitting, picked: string[]) => Promise<boolean>} */
async function meansToLeaveGaps(sitting, picked) {
  const empty = picked.filter((answer) => !answer).length;
  const words = { title: `Leave ${count(empty, "part")} empty?`, text: "You cannot add to this answer afterwards." };
  return empty === 0 || confirmed({ ...words, yes: "Send as it is", no: "Go back" }, sitting.signal);
}

/**
 * @param {Sitting} sitting
 * @param {Stage} stage
 * @param {Question} question
 * @param {(last: () => Promise<boolean>) => Promise<void>} finishAfter Ends the session if `last` succeeds.
 */
function askScreen(sitting, { alone }, question, finishAfter) {
  const { drafts, session } = sitting;
  /** @type {string[] | null} An answer is final once it is sent, however long it takes to arrive. */
  let onItsWay = null;
  /** @type {(picked: string[]) => Promise<boolean>} Whether the server took it. */
  const deliver = async (picked) => {
    onItsWay = picked;
    const seconds = drafts.secondsSpent();
    try {
      await sitting.send({ kind: "answer", item: question.id, ...answerOf(question, picked), seconds });
      return true;
    } catch (error) {
      if (!isRefusal(error)) {
        throw error;
      }
      showRefusal(error, { focus: true });
      return false;
    } finally {
      onItsWay = null;
    }
  };
  const answer = async () => {
    const { picked } = picker;
    const lacking = whatIsLacking(question, picked);
    if (lacking) {
      notify(lacking, "warning");
    } else if (await meansToLeaveGaps(sitting, picked)) {
      await deliver(picked);
    }
  };
  const endEarly = async () => {
    const { picked } = picker;
    const isWhole = !whatIsLacking(question, picked);
    const fate = isWhole ? "counts too" : `does not count, since it needs exactly ${question.choose} ticks`;
    if (await meansToFinish(sitting, picked.length > 0 ? `The answer on this screen ${fate}. ` : "")) {
      await finishAfter(async () => !isWhole || onItsWay !== null || deliver(picked));
    }
  };
  const send = button(session.mode === "practice" ? "Check answer" : "Submit answer", answer, { class: "primary" });
  const end = !alone && button("Finish early", endEarly, { class: "quiet" });
  const { element, picker, showRefusal } = questionCard(sitting.learner, question, {
    heading: questionHeading(alone?.title ?? titleOf(session, question.position), question),
    actions: el("div", { class: "actions" }, end, send),
    onPick() {
      if (onItsWay) {
        picker.picked = onItsWay;
      }
      drafts.pick(question.position, picker.picked);
      showRefusal(null);
      clearNotice();
    },
    onEnter: () => send.click(),
  });
  picker.picked = drafts.picked(question.position) ?? [];
  return element;
}

/**
 * @param {Sitting} sitting
 * @param {Stage} stage
 * @param {ReviewedQuestion} question
 * @param {() => void} goOn
 */
function feedbackScreen({ learner, session }, { alone }, question, goOn) {
  const outcome = outcomeOf(question);
  const miss = question.score > 0 || question.withheld ? outcome.name : "Not quite";
  const key = question.key.length > 0 ? `: the answer is ${labelList(question.key)}` : "";
  const heading = el("h1", { tabindex: -1 }, icon(outcome.icon), question.correct ? "That's right" : miss + key);
  heading.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && !alone && goOn());
  const place = !alone && el("p", { class: "small" }, titleOf(session, question.position));
  const banner = el("div", { class: `feedback note ${outcome.tone}` }, heading, place);
  const { score } = session;
  const tally = score && (pointsOf(score) || `${score.right} of ${score.questions} right`);
  const next = button(session.done ? "See results" : "Next question", goOn, { class: "primary" });
  return el(
    "div",
    { class: "question" },
    el("div", { class: "card" }, banner, markedQuestion(learner, question)),
    el("div", { class: "actions" }, alone ? alone.afterwards : [muted(tally), next]),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Stage} stage
 */
export function runSteps(sitting, stage) {
  const { drafts } = sitting;
  let onScreen = "";
  /** @type {(name: string, timed: number, about: Question, screen: () => HTMLElement) => void} */
  const present = (name, timed, about, screen) => {
    if (name !== onScreen) {
      onScreen = name;
      drafts.startTiming(timed);
      stage.show(screen(), about.passage);
    }
  };
  let finishing = false;
  /** @param {() => Promise<boolean>} last */
  const finishAfter = async (last) => {
    finishing = true;
    try {
      if ((await last()) && !sitting.session.done) {
        await sitting.send({ kind: "submit" });
      }
    } finally {
      finishing = false;
      (sitting.session.done ? stage.finish : update)();
    }
  };
  const update = () => {
    const { feedback, question } = sitting.session;
    if (finishing) {
      return;
    }
    if (feedback && feedback.position > drafts.feedbackRead) {
      const goOn = () => {
        drafts.feedbackRead = feedback.position;
        update();
      };
      present(`feedback ${feedback.position}`, 0, feedback, () => feedbackScreen(sitting, stage, feedback, goOn));
    } else if (question && !question.answerable) {
      const title = titleOf(sitting.session, question.position);
      present(`unanswerable ${question.id}`, 0, question, () => skipScreen(sitting, question, title));
    } else if (question) {
      present(`question ${question.position}`, question.position, question, () =>
        askScreen(sitting, stage, question, finishAfter),
      );
    } else {
      stage.finish();
    }
  };
  sitting.onChange(update);
}

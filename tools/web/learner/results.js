// After a session: the score, readiness as it now stands, and the review of misses.

/** @import {Frame} from "../shared/shell.js" */
/** @import {Learner, Review, ReviewedQuestion} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { deferred, finePrint, linkButton, longList, muted, note, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dateTime, equating, pointsOf, scaleName, sessionName, shareOf } from "../shared/format.js";
import { route, showWhole } from "../shared/shell.js";
import { PassagePane } from "./case-study.js";
import { chanceThenCard } from "./chance-then.js";
import { begin } from "./home.js";
import { lateAnswersNote } from "./late-answers.js";
import { markedQuestion, outcomeBadges } from "./marked-question.js";
import { domainsCard, readinessCard } from "./readiness-card.js";

/** @type {Record<string, string>} */
const STOP_REASONS = {
  precision: "The exam stopped once your level was clear.",
  decision: "The exam stopped once the outcome was clear.",
  time: "Time ran out. The answers that had reached the server by then count.",
  pool_exhausted: "There were no more questions to ask.",
};

/** @type {Record<string, (question: ReviewedQuestion) => boolean>} */
const FILTERS = {
  Missed: (question) => !question.correct && !question.withheld,
  "Held back": (question) => question.withheld !== null,
  Flagged: (question) => question.flagged,
  All: () => true,
};

/** @param {import("../shared/types.js").Score} score */
function equatingSentence(score) {
  const moved = equating(score);
  return (
    moved &&
    `This paper is ${moved.equated > moved.raw ? "harder" : "easier"} than a typical exam, so your ${moved.raw}% counts as ${moved.equated}%.`
  );
}

/** @param {Review} review */
function scoreNote({ mode, score, stop_reason: reason, at_guest_limit: needsAccount }) {
  const { right = 0, questions = 0, passed = null, withheld = 0 } = score ?? {};
  const points = score && pointsOf(score);
  const share = score && mode !== "adaptive" && withheld === 0 ? ` (${shareOf(score)}%)` : "";
  const lines = [
    points && `${right} of ${questions} fully right.`,
    withheld > 0 && `That leaves out ${count(withheld, "answer")} until you finish or discard your other exam.`,
    score && equatingSentence(score),
    passed !== null && (passed ? "That would be a pass." : "That would not be a pass."),
    score?.scale && `It is an estimated ${score.scaled_score} on ${scaleName(score.scale)}.`,
    needsAccount
      ? "You cannot be asked more questions as a guest just now. Sign up to go on."
      : STOP_REASONS[reason ?? ""],
    mode === "adaptive" && "Questions were matched to your level, so go by your readiness and not by this count.",
  ];
  const tone = passed === null ? "accent" : passed ? "good" : "bad";
  const none = withheld > 0 ? "No score yet" : "No questions answered";
  const headline = questions > 0 ? (points || `${right} of ${questions} right`) + share : none;
  return note(`score ${tone}`, el("strong", {}, headline), el("p", {}, lines.filter(Boolean).join(" ")));
}

/**
 * @param {Learner} learner
 * @param {Frame} frame
 */
async function standing(learner, frame) {
  const [readiness, outline] = await Promise.all([api.readiness(learner), api.outline(learner.exam, learner.token)]);
  const practise = (/** @type {string} */ domain) =>
    outline.domains.some((entry) => entry.domain === domain) &&
    button("Practise", () => begin(learner, { mode: "practice", domain }, frame), {
      "aria-label": `Practise ${domain}`,
    });
  const hasDomains = readiness.verdict !== "too_early" && readiness.domains.length > 1;
  return [readinessCard(learner, readiness), hasDomains && domainsCard(readiness, practise)];
}

/**
 * The questions of each case study as one group, and every other question as a group of its own.
 * @param {ReviewedQuestion[]} questions
 */
function byPassage(questions) {
  /** @type {Map<string | number, ReviewedQuestion[]>} */
  const groups = new Map();
  for (const question of questions) {
    const key = question.passage?.text ? question.passage.id : question.position;
    groups.set(key, [...(groups.get(key) ?? []), question]);
  }
  return [...groups.values()];
}

/**
 * @param {Learner} learner
 * @param {ReviewedQuestion[]} questions
 */
function reviewSection(learner, questions) {
  const reviewed = (/** @type {ReviewedQuestion} */ question) => {
    const domain = question.domain && finePrint(question.domain);
    const title = el("div", {}, el("h3", {}, `Question ${question.position}`), domain);
    const heading = el("div", { class: "question-heading" }, title, outcomeBadges(question));
    return el("li", { class: "card" }, heading, markedQuestion(learner, question));
  };
  const reviewedGroup = (/** @type {ReviewedQuestion[]} */ group) => {
    const [{ passage }] = group;
    if (!passage?.text) {
      return reviewed(group[0]);
    }
    const cards = el("ul", { class: "stack" }, group.map(reviewed));
    return el("li", { class: "case-study" }, new PassagePane(passage, "h3").element, cards);
  };
  const held = questions.filter((question) => question.withheld).length;
  const heldNote = `${count(held, "question")} here ${held === 1 ? "is" : "are"} held back until you finish or discard the exam that you have open.`;
  const list = el("div");
  const filters = Object.entries(FILTERS).flatMap(([name, keeps]) => {
    const kept = questions.filter(keeps);
    const apply = () => {
      filters.forEach((other) => other.setAttribute("aria-pressed", String(other === filter)));
      fill(
        list,
        kept.length > 0 ? longList(byPassage(kept), reviewedGroup, "stack") : muted("You missed none. Well done."),
      );
    };
    const filter = el("button", { onclick: apply }, `${name} (${kept.length})`);
    return kept.length > 0 || (name === "Missed" && held === 0) ? [filter] : [];
  });
  filters[0].click();
  const choice = el("div", { class: "segments", role: "group", "aria-label": "Questions to show" }, filters);
  return el(
    "section",
    { class: "stack" },
    el("div", { class: "section-heading" }, el("h2", {}, "Review"), choice),
    held > 0 && muted(heldNote),
    list,
  );
}

/**
 * @param {Learner} learner
 * @param {string} id
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
export async function showResults(learner, id, frame, signal) {
  const review = await api.review(learner, id);
  signal.throwIfAborted();
  const home = linkButton(route(), "Back to start");
  await showWhole(
    frame,
    signal,
    el(
      "div",
      { class: "stack narrow" },
      pageHeading(`${sessionName(review)} results`, dateTime(review.started_at), home),
      scoreNote(review),
      lateAnswersNote(review),
      chanceThenCard(review),
      el("div", { class: "readiness-place" }, deferred(standing(learner, frame))),
      review.questions.length > 0 && reviewSection(learner, review.questions),
    ),
  );
}

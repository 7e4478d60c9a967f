// What a teacher should know of a class at a glance: its totals, what to teach, and who needs help.

/** @import {ClassDomain, ClassMember, ClassView, MissedQuestion} from "../shared/types.js" */
import { inExam } from "../shared/api.js";
import { badge, figures, finePrint, muted, note } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, svg } from "../shared/dom.js";
import { count, forecast, number, percent, VERDICTS } from "../shared/format.js";
import { reportLink, tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";

const SHOWN = 5;

/** @typedef {{exam: string, group: string, view: ClassView, showOnly: (filter: string) => void}} Scene */

/** @param {ClassView} view */
function totals({ calibrated, totals: counts }) {
  if (!calibrated) {
    return note("neutral", "Chances of passing will show here once you have pressed Calibrate in the Overview.");
  }
  const verdicts = /** @type {(keyof typeof VERDICTS)[]} */ (Object.keys(VERDICTS));
  return figures(
    verdicts.map((verdict) => ({ ...VERDICTS[verdict], label: VERDICTS[verdict].name, value: counts[verdict] })),
  );
}

/** @param {ClassDomain} entry */
function domainRow({ domain, weight, answers, share_right: right, expected_score: expected, teach_next: next }) {
  const score = expected ?? right;
  const facts = [
    `${percent(weight)} of the exam`,
    right === null ? "no answers yet" : `${percent(right)} of ${count(answers, "answer")} right so far`,
  ];
  const name = el(
    "p",
    {},
    el("strong", {}, domain ?? "Questions without a domain"),
    " ",
    next && badge("warning", "Teach next"),
  );
  const bar = svg(
    "svg",
    { class: `share-bar ${next ? "warning" : "accent"}`, "aria-hidden": "true" },
    svg("rect", { width: `${100 * (score ?? 0)}%`, height: "100%" }),
  );
  const figure = score === null ? "–" : expected === null ? percent(score) : forecast(score);
  return el(
    "li",
    {},
    el("div", {}, name, finePrint(facts.join(" · "))),
    bar,
    el("strong", { class: "number" }, figure),
  );
}

/** @param {Scene} scene */
function domainsCard({ exam, group, view }) {
  const onExam = view.domains.filter((entry) => entry.weight > 0);
  const meaning = view.calibrated
    ? "The bars show how much of each domain these learners would get right in the real exam today."
    : "The bars show how many of their answers in each domain were right.";
  return (
    onExam.length > 1 &&
    tableCard(
      "What to teach next",
      csvButton("domains", inExam(exam, "class", "domains"), () => ({ group })),
      view.teach_next === null
        ? muted("There are too few answers yet to pick a domain.")
        : note("warning", el("strong", {}, view.teach_next), view.teach_next_text),
      finePrint(meaning),
      el("ul", { class: "findings domain-bars" }, onExam.map(domainRow)),
    )
  );
}

/** @param {MissedQuestion} question */
function missedRow(question) {
  /** @type {(...parts: (string | null)[]) => string} */
  const lettered = (...parts) => parts.filter(Boolean).join(": ");
  const { wrong_answer_count: chosen, held } = question;
  const key = lettered(question.key, question.key_text);
  /** @type {(tone: string, label: string, answer: string) => HTMLElement} */
  const answerLine = (tone, label, answer) =>
    el("p", { class: `answer-line ${tone}` }, el("b", {}, label), " ", answer);
  const words = el(
    "div",
    {},
    el("strong", {}, question.text ?? `Question ${question.item}`),
    finePrint([question.text && question.item, question.domain].filter(Boolean).join(" · ")),
    chosen > 0 &&
      answerLine("bad", `${number(chosen)} answered`, lettered(question.wrong_answer, question.wrong_answer_text)),
    key &&
      answerLine(
        held ? "warning" : "good",
        held ? "Marked as right, but in doubt (see the Fix list)" : "Right answer",
        key,
      ),
  );
  const tally = el("strong", { class: "number" }, `${number(question.missed)} of ${number(question.answers)}`);
  return el("li", { class: "line" }, words, el("p", { class: "outlook tally" }, tally, finePrint("missed it")));
}

/** @param {Scene} scene */
function missedCard({ exam, group, view }) {
  const [list, rest] = [el("ul", { class: "findings" }), view.most_missed.slice(SHOWN)];
  list.append(...view.most_missed.slice(0, SHOWN).map(missedRow));
  const more = button(`Show ${rest.length} more`, () => {
    list.append(...rest.map(missedRow));
    more.replaceWith(finePrint(`The CSV file has all ${count(view.totals.missed_questions, "missed question")}.`));
  });
  const any = view.most_missed.length > 0;
  return tableCard(
    "Questions most missed",
    any && csvButton("missed questions", inExam(exam, "class", "missed"), () => ({ group })),
    any
      ? finePrint("Each has the wrong answer that most gave. Only a learner's first answer counts.")
      : muted("Nobody has missed a question yet."),
    any && list,
    rest.length > 0 && more,
  );
}

/**
 * @param {Scene} scene
 * @param {{title: string, only: "at_risk" | "stopped", file: string, lead: string, why: (member: ClassMember) => string | null}} kind
 */
function followUpCard({ exam, group, view, showOnly }, { title, only, file, lead, why }) {
  const [all, first] = [view.totals[only], view[only].slice(0, SHOWN)];
  const rows = first.map((member) =>
    el(
      "li",
      { class: "line" },
      el("div", {}, view.calibrated ? reportLink(exam, member) : el("strong", {}, member.name), finePrint(why(member))),
    ),
  );
  return tableCard(
    all > 0 ? `${title} (${number(all)})` : title,
    all > 0 && csvButton(file, inExam(exam, "class", "learners"), () => ({ group, only })),
    finePrint(lead),
    all > 0 && el("ul", { class: "findings" }, rows),
    all > first.length &&
      button(`Show all ${number(all)}`, () => showOnly(only), { "aria-label": `Show all ${number(all)} ${file}` }),
  );
}

/** @param {ClassView} view */
function riskLead({ totals: counts, learners }) {
  if (counts.with_exam_date === 0) {
    return "Nobody has an exam date coming up. Learners give theirs on their own page.";
  }
  const dated = `${number(counts.with_exam_date)} of ${count(learners, "learner")}`;
  return `An exam is coming up for ${dated}. ${counts.at_risk > 0 ? "These may not be ready by then." : "Nobody is known to be at risk."}`;
}

/** @param {Scene} scene */
export function classFindings(scene) {
  const { stopped_after_days: days, totals: counts } = scene.view;
  const idle = `${counts.stopped > 0 ? "These have answered nothing" : "Nobody has been away"} for ${count(days, "day")} or more.`;
  const waiting =
    counts.not_started > 0 ? ` Not counted here: ${count(counts.not_started, "learner")} yet to start.` : "";
  const followUps = [
    followUpCard(scene, {
      title: "At risk before their date",
      only: "at_risk",
      file: "learners at risk",
      lead: riskLead(scene.view),
      why: (member) => member.risk_text,
    }),
    followUpCard(scene, {
      title: "Stopped studying",
      only: "stopped",
      file: "learners who stopped",
      lead: idle + waiting,
      why: (member) => `Last answer ${count(member.idle_days ?? 0, "day")} ago`,
    }),
  ];
  const meaning = "Ready means a chance of 80% or more of passing the exam today, and not yet means under 40%.";
  return [
    totals(scene.view),
    scene.view.calibrated && finePrint(meaning),
    domainsCard(scene),
    missedCard(scene),
    el("div", { class: "card-pair" }, followUps),
  ];
}

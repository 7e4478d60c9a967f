// The class: what to teach, who needs your help, and every learner. Its address is #/EXAM/cohort/GROUP.

/** @import {ClassGroup, ClassMember, Exam} from "../shared/types.js" */
import { inExam, reportAddress } from "../shared/api.js";
import { badge, deferred, finePrint, focusOn, linkButton, note, pageHeading } from "../shared/blocks.js";
import { button, field } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dayName, forecast, forecastRange, VERDICTS } from "../shared/format.js";
import { redraw, route } from "../shared/shell.js";
import { classGroups, classMembers, classView } from "./class-api.js";
import { classFindings } from "./class-findings.js";
import { groupPicker, reportLink, tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";
import { eraseLearner } from "./erase-learner.js";
import { pagedList } from "./paged-list.js";

/** To rank learners by their chance takes a forecast for each, so a larger class is listed by name. */
const MOST_RANKED = 500;

/** @type {[string, string][]} */
const FOLLOW_UPS = [
  ["at_risk", "At risk before their date"],
  ["stopped", "Stopped studying"],
  ["not_started", "Not started"],
];

/** @param {ClassMember} member */
function factsOf(member) {
  const { answers, idle_days: idle, expected_score: expected, score_low: low, score_high: high } = member;
  const range = expected !== null &&
    low !== null &&
    high !== null && { answers, expected_score: expected, score_low: low, score_high: high };
  return [
    member.group,
    answers === 0 ? "not started" : count(answers, "answer"),
    idle !== null && (idle === 0 ? "studied in the last day" : `last studied ${count(idle, "day")} ago`),
    range && `likely score ${forecastRange(range)}`,
    member.scaled_score !== null && `an estimated ${member.scaled_score} on the exam's scale`,
    !member.passed && member.exam_date && `exam on ${dayName(member.exam_date)}`,
  ];
}

/**
 * @param {Exam} exam
 * @param {ClassMember} member
 */
function learnerRow({ exam, calibration }, member) {
  const { name, verdict, passed, pass_probability: chance } = member;
  const words = el(
    "div",
    {},
    calibration === null ? el("strong", {}, name) : reportLink(exam, member),
    finePrint(factsOf(member).filter(Boolean).join(" · ")),
  );
  const outlook = el(
    "p",
    { class: "outlook" },
    chance !== null && !passed && el("span", { class: "number" }, el("strong", {}, forecast(chance)), " chance"),
    passed ? badge("good", "Passed the exam") : badge(VERDICTS[verdict].tone, VERDICTS[verdict].name),
  );
  const erase = async () => (await eraseLearner(exam, member)) && redraw();
  const eraser = button("Erase", erase, { class: "quiet", "aria-label": `Erase ${name}` });
  return el("li", { class: "line learner" }, words, calibration !== null && outlook, eraser);
}

/**
 * @param {Exam} exam
 * @param {{group: string, size: number, only?: string}} scope
 * @param {() => void} onLoaded
 */
function learnersCard(exam, { group, size, only = "" }, onLoaded = () => {}) {
  const calibrated = exam.calibration !== null;
  const order = calibrated && size <= MOST_RANKED ? "chance" : "name";
  /** @type {[string, string][]} */
  const verdicts = calibrated ? Object.entries(VERDICTS).map(([verdict, { name }]) => [verdict, name]) : [];
  /** @type {import("../shared/http.js").Query} */
  let latest = {};
  const list = pagedList({
    load: (query) => classMembers(exam.exam, (latest = { ...query, group, order })).finally(onLoaded),
    row: (member) => learnerRow(exam, member),
    search: "Search",
    filters: [{ name: "only", label: "Show", choices: [...FOLLOW_UPS, ...verdicts] }],
    wanted: { only },
  });
  const ranking = order === "chance" ? "The lowest chance of passing today comes first." : "They are in order of name.";
  return tableCard(
    "Learners",
    csvButton("learners", inExam(exam.exam, "class", "learners"), () => latest),
    finePrint(ranking + (calibrated ? " A name opens that learner's report." : "")),
    list.element,
  );
}

/**
 * @param {Exam} exam
 * @param {string} group
 * @param {number} size
 */
function groupContent(exam, group, size) {
  const learners = el("div");
  const showOnly = (/** @type {string} */ only) => {
    fill(learners, learnersCard(exam, { group, size, only }));
    focusOn(learners);
  };
  // The list is asked for first, since the findings take longer and it would have to wait for them.
  /** @type {Promise<void>} */
  const listed = new Promise((resolve) => fill(learners, learnersCard(exam, { group, size }, resolve)));
  const findings = listed
    .then(() => classView(exam.exam, group))
    .then((view) => classFindings({ exam: exam.exam, group, view, showOnly }));
  return [deferred(findings), learners];
}

/**
 * @param {Exam} exam
 * @param {ClassGroup[]} groups
 */
function classContent(exam, groups) {
  if (groups.length === 0) {
    return note("neutral", "Learners show here once you have made their links or uploaded their answers.");
  }
  const picker = groupPicker(groups);
  const asked = decodeURIComponent(location.hash.split("/")[3] ?? "");
  picker.value = groups.some(({ group }) => group === asked) ? asked : "";
  const [report, content] = [linkButton("", "Cohort report"), el("div", { class: "stack" })];
  const showGroup = () => {
    const group = picker.value;
    const size = groups.reduce((sum, one) => sum + (!group || one.group === group ? one.learners : 0), 0);
    report.setAttribute("href", reportAddress({ kind: "cohort", exam: exam.exam, group }, "owner"));
    fill(content, groupContent(exam, group, size));
  };
  picker.addEventListener("change", () => {
    history.replaceState(null, "", route(exam.exam, "cohort", picker.value)); // So that Back from a report keeps it.
    showGroup();
  });
  showGroup();
  const controls = [picker.length > 1 && field("Group", picker), exam.calibration !== null && report];
  return [controls.some(Boolean) && el("div", { class: "class-controls" }, controls), content];
}

/** @param {Exam} exam */
export function cohortView(exam) {
  return [
    pageHeading("Cohort", "How your class is doing, what to teach next, and who needs your help."),
    deferred(classGroups(exam.exam).then((groups) => classContent(exam, groups))),
  ];
}

// Who is ready and who is at risk.

/** @import {Exam, Page, Readiness} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, cutOffNote, deferred, figures, finePrint, linkButton, note, pageHeading } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, forecast, forecastRange, VERDICTS } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { redraw } from "../shared/shell.js";
import { filteredList } from "./filtered-list.js";

/** @type {(exam: string, name: string) => Promise<void>} */
async function removeLearner(exam, name) {
  const text = "Their answers, sessions, forecasts and links in this exam are erased for good.";
  if (await confirmed({ title: `Erase ${name}?`, text, yes: "Erase" })) {
    await api.forget({ exam, name });
    notify(`${name} has been erased.`);
    redraw();
  }
}

/**
 * @param {string} exam
 * @param {Readiness} readiness
 */
function learnerRow(exam, readiness) {
  const { learner, verdict } = readiness;
  const known = verdict !== "too_early";
  const range = known && `likely score ${forecastRange(readiness)}`;
  const scaled = known && readiness.scale && `an estimated ${readiness.scaled_score} on the exam's scale`;
  const facts = [readiness.group, count(readiness.answers, "answer"), range, scaled].filter(Boolean).join(" · ");
  const name = el("a", { href: api.reportAddress({ kind: "learner", exam, learner }, "owner") }, learner);
  const outlook = el(
    "p",
    { class: "outlook" },
    known && el("span", { class: "number" }, el("strong", {}, forecast(readiness.pass_probability)), " to pass "),
    badge(VERDICTS[verdict].tone, VERDICTS[verdict].name),
  );
  const erase = button("Erase", () => removeLearner(exam, learner), {
    class: "quiet",
    "aria-label": `Erase ${learner}`,
  });
  return el("li", { class: "line" }, el("div", {}, name, finePrint(facts)), outlook, erase);
}

/**
 * @param {string} exam
 * @param {Page<Readiness>} page
 */
function cohortContent(exam, page) {
  const need = (/** @type {Readiness} */ entry) => (entry.verdict === "too_early" ? 2 : entry.pass_probability);
  const learners = [...page.results].sort((one, other) => need(one) - need(other));
  const totals = Object.entries(VERDICTS).map(([verdict, { name, tone }]) => ({
    label: name,
    tone,
    value: learners.filter((entry) => entry.verdict === verdict).length,
  }));
  const list = filteredList(learners, {
    text: (entry) => entry.learner,
    facets: { Group: (entry) => entry.group, Verdict: (entry) => VERDICTS[entry.verdict].name },
    row: (entry) => learnerRow(exam, entry),
  });
  return [cutOffNote(page), figures(totals), el("div", { class: "card" }, list)];
}

/** @param {Exam} exam */
export function cohortView({ exam, learners, calibration }) {
  const lead = "Those most at risk come first. A name opens that learner's report.";
  if (learners === 0 || calibration === null) {
    const advice = "Learners show here once the bank is calibrated and you have made their links.";
    return [pageHeading("Cohort", lead), note("neutral", advice)];
  }
  const report = linkButton(api.reportAddress({ kind: "cohort", exam }, "owner"), "Cohort report");
  return [pageHeading("Cohort", lead, report), deferred(api.cohort(exam).then((page) => cohortContent(exam, page)))];
}

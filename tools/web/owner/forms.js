// Named forms: building, comparing, printing and setting them.

/** @import {Exam, Form, Forms} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { card, deferred, finePrint, linkButton, longList, muted, note, pageHeading } from "../shared/blocks.js";
import { button, confirmed, field, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, percent } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { assignmentCards } from "./assignments.js";
import { classGroups } from "./class-api.js";
import { tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";

/**
 * @param {string} exam
 * @param {Form} entry
 * @param {() => Promise<void>} refresh
 */
function formRow(exam, entry, refresh) {
  const { form: name, learners, mean_share: mean } = entry;
  const facts = [
    count(entry.items.length, "question"),
    entry.shared > 0 ? `${entry.shared} on other forms too` : "none shared with other forms",
    mean === null ? "no results yet" : `sat by ${count(learners, "learner")}, average score ${percent(mean)}`,
  ];
  const scores = entry.expected_scores.map((at) => percent(at.expected_score)).join(", ");
  const words = el(
    "div",
    {},
    el("strong", {}, name),
    finePrint(facts.join(" · ")),
    scores && finePrint(`A weak, an average and a strong learner would score about ${scores}`),
  );
  const print = linkButton(api.reportAddress({ kind: "form", exam, form: name }, "owner"), "Print");
  print.setAttribute("aria-label", `Print ${name}`);
  const remove = async () => {
    const text = "Its questions stay in the bank. If you have set it for a group, that is withdrawn.";
    if (await confirmed({ title: `Delete ${name}?`, text, yes: "Delete" })) {
      await api.deleteForm(exam, name);
      await refresh();
      notify(`${name} has been deleted.`);
    }
  };
  const deletion = learners === 0 && button("Delete", remove, { class: "quiet", "aria-label": `Delete ${name}` });
  const line = el("div", { class: "line" }, words, el("span", { class: "form-actions" }, deletion, print));
  return el("li", { class: "stack" }, line, entry.problems.length > 0 && note("warning", entry.problems.join(" ")));
}

/**
 * @param {Exam} exam
 * @param {(built: Forms) => Promise<void>} onBuilt
 */
function buildCard({ exam, blueprint }, onBuilt) {
  const wanted = el("input", { type: "number", required: true, min: 1, max: 100, value: 4 });
  const length = el("input", { type: "number", min: 1, placeholder: blueprint.questions ?? "Up to 50" });
  const name = el("input", { required: true, value: "Practice exam" });
  const build = async () => {
    const order = { count: wanted.valueAsNumber, length: length.valueAsNumber || undefined, name: name.value };
    await onBuilt(await api.buildForms(exam, order));
  };
  const fields = [
    field("Number of forms", wanted),
    field("Questions on each", length),
    field("Name, before the number", name),
  ];
  return card(
    "Build forms",
    muted("They follow the blueprint, are equally hard, and avoid each other's questions as far as the bank allows."),
    form(build, el("div", { class: "columns" }, fields), submitButton("Build")),
  );
}

/** @param {Exam} exam */
export function formsView(exam) {
  const heading = pageHeading("Forms", "Fixed mock exams that a whole class can sit, on screen or on paper.");
  if (exam.calibration === null) {
    return [heading, note("neutral", "Forms can be built once the bank is calibrated.")];
  }
  const list = el("div", { class: "stack" });
  /** @type {(built?: Forms) => Promise<void>} */
  const refresh = async (built) => {
    const [listed, groups] = await Promise.all([api.forms(exam.exam), classGroups(exam.exam)]);
    const rows = longList(listed.results, (entry) => formRow(exam.exam, entry, refresh));
    const warnings = (built ?? listed).warnings.map((warning) => note("warning", warning));
    const names = listed.results.map((entry) => entry.form);
    const own = tableCard("Your forms", csvButton("forms", api.inExam(exam.exam, "forms")), rows);
    fill(
      list,
      warnings,
      listed.total > 0 ? [own, ...assignmentCards(exam.exam, names, groups)] : note("neutral", "No forms yet."),
    );
    if (built) {
      notify(`Built ${count(built.total, "form")}.`);
    }
  };
  return [heading, deferred(refresh().then(() => [list, buildCard(exam, refresh)]))];
}

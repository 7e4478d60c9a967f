// Who is in the exam: finding, renaming, merging and erasing learners.

/** @import {Exam} from "../shared/types.js" */
/** @import {Listed} from "./learners-api.js" */
import { inExam, reportAddress } from "../shared/api.js";
import { deferred, finePrint, linkButton, muted, pageHeading } from "../shared/blocks.js";
import { button, field } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { redraw, route } from "../shared/shell.js";
import { classGroups } from "./class-api.js";
import { tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";
import { eraseLearner } from "./erase-learner.js";
import { formDialog } from "./form-dialog.js";
import { learnerFacts } from "./learner-facts.js";
import { changeLearner, listLearners, listTwins } from "./learners-api.js";
import { askToMerge, twinsCard } from "./merge-learners.js";
import { pagedList } from "./paged-list.js";

/** @type {(exam: string, one: Listed) => Promise<boolean>} */
function askToEdit(exam, one) {
  const [name, group] = [el("input", { value: one.name }), el("input", { value: one.group ?? "" })];
  const action = async () => {
    const saved = await changeLearner(exam, one.learner, { name: name.value, group: group.value });
    notify(`${saved.name} has been saved.`);
  };
  return formDialog(
    { title: `Edit ${one.name}`, yes: "Save", action },
    field("Name", name, `Their id stays “${one.learner}”. Files of results must name them by it.`),
    field("Class or group (optional)", group),
  );
}

/**
 * @param {Exam} exam
 * @param {string[]} groups
 */
function everyoneCard({ exam, calibration }, groups) {
  /** @type {(label: string, one: Listed, ask: (exam: string, one: Listed) => Promise<boolean>) => HTMLElement} */
  const action = (label, one, ask) =>
    button(label, async () => (await ask(exam, one)) && (ask === askToEdit ? list.reload() : redraw()), {
      class: "quiet",
      "aria-label": `${label} ${one.name}${one.name === one.learner ? "" : `, id ${one.learner}`}`,
    });
  const row = (/** @type {Listed} */ one) => {
    const report = reportAddress({ kind: "learner", exam, learner: one.learner }, "owner");
    const name = calibration === null ? el("strong", {}, one.name) : el("a", { href: report }, one.name);
    const facts = finePrint(learnerFacts(one), !one.has_link && " · no link");
    const actions = [
      action("Edit", one, askToEdit),
      action("Merge", one, askToMerge),
      action("Erase", one, eraseLearner),
    ];
    return el("li", { class: "line learner" }, el("div", {}, name, facts), el("p", { class: "row" }, actions));
  };
  /** @type {import("../shared/http.js").Query} */
  let wanted = {};
  /** @type {{element: HTMLElement, reload: () => unknown}} */
  const list = pagedList({
    load: (query) => listLearners(exam, (wanted = query)),
    row,
    search: "Search by name or id",
    filters: groups.length > 0 ? [{ name: "group", label: "Group", choices: groups.map((name) => [name, name]) }] : [],
    empty: muted("Nobody is here yet. Learners are added when you make their links or upload their results."),
  });
  const csv = csvButton("learners", inExam(exam, "learners"), () => wanted);
  return tableCard("Everyone", csv, list.element);
}

/** @param {Exam} exam */
export function learnersView(exam) {
  const cards = Promise.all([listTwins(exam.exam), classGroups(exam.exam)]).then(([twins, groups]) => {
    const named = groups.flatMap(({ group }) => group ?? []);
    return [twinsCard(exam.exam, twins), everyoneCard(exam, named)];
  });
  const lead = "Rename a learner, move them to another group, or merge two who are one person.";
  return [pageHeading("Learners", lead, linkButton(route(exam.exam, "links"), "Add learners")), deferred(cards)];
}

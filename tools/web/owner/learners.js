// Who is in the exam: finding, renaming, merging and erasing learners.

/** @import {Exam} from "../shared/types.js" */
/** @import {Listed} from "./learners-api.js" */
import { inExam, reportAddress } from "../shared/api.js";
import { finePrint, linkButton, muted, pageHeading } from "../shared/blocks.js";
import { button, field } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { notify, notifyError } from "../shared/notices.js";
import { redraw, route } from "../shared/shell.js";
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

/** @param {Exam} exam */
export function learnersView({ exam, calibration }) {
  /** @type {(label: string, one: Listed, ask: (exam: string, one: Listed) => Promise<boolean>, then: () => unknown) => HTMLElement} */
  const action = (label, one, ask, then) =>
    button(label, async () => (await ask(exam, one)) && then(), {
      class: "quiet",
      "aria-label": `${label} ${one.name}${one.name === one.learner ? "" : `, id ${one.learner}`}`,
    });
  const row = (/** @type {Listed} */ one) => {
    const report = reportAddress({ kind: "learner", exam, learner: one.learner }, "owner");
    const name = calibration === null ? el("strong", {}, one.name) : el("a", { href: report }, one.name);
    const facts = finePrint(learnerFacts(one), !one.has_link && " · no link");
    const actions = [
      action("Edit", one, askToEdit, list.reload),
      action("Merge", one, askToMerge, redraw),
      action("Erase", one, eraseLearner, redraw),
    ];
    return el("li", { class: "line learner" }, el("div", {}, name, facts), el("p", { class: "row" }, actions));
  };
  let wanted = {};
  /** @type {{element: HTMLElement, reload: () => unknown}} */
  const list = pagedList({
    load: (query) => listLearners(exam, (wanted = query)),
    row,
    search: "Search by name or id",
    empty: muted("Nobody is here yet. Learners are added when you make their links or upload their results."),
  });
  const everyone = el("div", { class: "card" }, list.element);
  listTwins(exam).then((twins) => everyone.before(twinsCard(exam, twins) || ""), notifyError);
  const actions = [csvButton("learners", inExam(exam, "learners"), () => wanted), linkButton(route(exam, "links"), "Add learners")];
  return [pageHeading("Learners", "Everyone in this exam. Rename a learner, or merge two who are one person.", ...actions), everyone];
}

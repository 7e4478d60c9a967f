// Setting a form for a group, and seeing who has done it.

/** @import {AssignedWork, AssignmentProgress, ClassGroup} from "../shared/types.js" */
import { inExam } from "../shared/api.js";
import { badge, card, finePrint, muted } from "../shared/blocks.js";
import { button, confirmed, field, form, select, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dateTime, dayName, number, percent, utcOffset } from "../shared/format.js";
import { isRefusal } from "../shared/http.js";
import { notify } from "../shared/notices.js";
import { assignedWork, assignments, removeAssignment, setAssignment } from "./class-api.js";
import { groupPicker, reportLink, tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";
import { pagedList } from "./paged-list.js";

/** @param {{form: string, group: string | null}} assignment */
const titleOf = ({ form: name, group }) => `${name} for ${group ?? "everyone"}`;

/**
 * @param {string} exam
 * @param {AssignedWork} work
 */
function workRow(exam, work) {
  const { status, late, share, finished_at: finished } = work;
  const state = finished ? `Finished ${dateTime(finished)}` : status === "in_progress" ? "In progress" : "Not started";
  const result = work.passed === null ? "" : work.passed ? " · a pass" : " · not a pass";
  const outlook = el(
    "p",
    { class: "outlook" },
    share !== null && el("strong", { class: "number" }, percent(share)),
    status === "done" ? badge(late ? "warning" : "good", late ? "Done late" : "Done") : late && badge("bad", "Late"),
  );
  return el("li", { class: "line" }, el("div", {}, reportLink(exam, work), finePrint(state + result)), outlook);
}

/**
 * @param {string} exam
 * @param {AssignmentProgress} set
 */
function results(exam, set) {
  /** @type {import("../shared/http.js").Query} */
  let latest = {};
  const list = pagedList({
    load: (query) => assignedWork(exam, set.assignment, (latest = query)),
    row: (work) => workRow(exam, work),
    filters: set.late > 0 ? [{ name: "late", label: "Show", choices: [["true", "Only those who are late"]] }] : [],
  });
  const path = inExam(exam, "assignments", set.assignment, "learners");
  return [list.element, csvButton(`results of ${titleOf(set)}`, path, () => latest)];
}

/**
 * @param {string} exam
 * @param {AssignmentProgress} set
 * @param {() => Promise<void>} refresh
 */
function assignmentRow(exam, set, refresh) {
  const facts = [
    `${set.overdue ? "Was due" : "Due"} ${dayName(set.due)}`,
    `done by ${number(set.done)} of ${count(set.learners, "learner")}`,
    set.mean_share !== null && `average score ${percent(set.mean_share)}`,
  ];
  const withdraw = async () => {
    const text = "It leaves the learners' pages. The form and their results stay.";
    if (await confirmed({ title: `Withdraw ${titleOf(set)}?`, text, yes: "Withdraw" })) {
      await removeAssignment(exam, set.assignment);
      await refresh();
    }
  };
  const late = set.late > 0 && badge("bad", `${number(set.late)} late`);
  const line = el(
    "div",
    { class: "line" },
    el("div", {}, el("strong", {}, titleOf(set)), " ", late, finePrint(facts.filter(Boolean).join(" · "))),
    button("Withdraw", withdraw, { class: "quiet", "aria-label": `Withdraw ${titleOf(set)}` }),
  );
  const place = el("div", { class: "stack" });
  const load = () => place.hasChildNodes() || fill(place, results(exam, set));
  return el("li", {}, line, el("details", { ontoggle: load }, el("summary", {}, "Who has done it"), place));
}

/**
 * The card that sets a form, and the card of those that are set.
 * @param {string} exam
 * @param {string[]} forms
 * @param {ClassGroup[]} groups
 */
export function assignmentCards(exam, forms, groups) {
  /** @type {ReturnType<typeof pagedList>} */
  const list = pagedList({
    load: (query) => assignments(exam, query),
    row: (set) => assignmentRow(exam, set, () => list.reload()),
    empty: muted("You have not set a form yet."),
    above: ({ total }) => {
      download.hidden = total === 0;
      return null;
    },
    pageSize: 20,
  });
  const download = csvButton("forms that are set", inExam(exam, "assignments"));
  const [which, whom] = [select(forms.map((name) => [name, name])), groupPicker(groups)];
  const due = el("input", { type: "date", required: true, max: "9999-12-31" });
  const set = async () => {
    const order = { form: which.value, group: whom.value, due: due.value };
    // The day ends in the browser's zone, which is given by its offset if the server does not know its name.
    const made = await setAssignment(exam, {
      ...order,
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    }).catch((error) =>
      isRefusal(error) ? setAssignment(exam, { ...order, time_zone: utcOffset() }) : Promise.reject(error),
    );
    await list.reload();
    const passed = Date.parse(made.late_from) <= Date.now();
    notify(
      `${titleOf(made)} is due on ${dayName(made.due)}${passed ? ", which has already passed" : ""}.`,
      passed ? "warning" : "good",
    );
  };
  const fields = [field("Form", which), field("For", whom), field("Due on", due)];
  return [
    card(
      "Set a form",
      muted("It appears on each learner's page with its date. To move the date, set the same form again."),
      form(set, el("div", { class: "columns" }, fields), submitButton("Set form")),
    ),
    tableCard("Forms you have set", download, list.element),
  ];
}

// An exam as a whole: making one, its versions, and renaming, copying and deleting it.

/** @import {Exam} from "../shared/types.js" */
import { card, deferred, muted, pageHeading } from "../shared/blocks.js";
import { field, form, submitButton } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { route } from "../shared/shell.js";
import { copyExam, createExam, deleteExam, renameExam } from "./exam-api.js";
import { versionsCard } from "./exam-versions.js";

export function newExamView() {
  const name = el("input", { required: true, placeholder: "Cloud Practitioner" });
  const create = async () => {
    const { exam } = await createExam(name.value.trim());
    location.hash = route(exam, "upload");
  };
  return el(
    "div",
    { class: "card message" },
    pageHeading("Create an exam", null),
    muted("An exam is one bank of questions and the people who practise on it. Next you will upload the questions."),
    form(create, field("Exam name", name), submitButton("Create exam")),
  );
}

/** @param {Exam} exam */
function renameCard({ exam }) {
  const name = el("input", { required: true, value: exam });
  const rename = async () => {
    const renamed = await renameExam(exam, name.value.trim());
    notify(`The exam is now called “${renamed.exam}”.`);
    location.hash = route(renamed.exam, "manage");
  };
  return card(
    "Rename this exam",
    muted("Learners' links keep working. If your own site sends requests about this exam, give it the new name too."),
    form(rename, field("Name of the exam", name), submitButton("Rename")),
  );
}

/** @param {Exam} exam */
function copyCard({ exam }) {
  const name = el("input", { required: true, placeholder: `${exam} (copy)` });
  const copy = async () => {
    const made = await copyExam(exam, name.value.trim());
    notify(`Copied ${count(made.items, "question")}. You are now in the copy, “${made.exam}”.`);
    location.hash = route(made.exam, "overview");
  };
  return card(
    "Copy this exam",
    muted(
      "The copy gets the questions with their votes and difficulties, the description of the real exam, and the forms. It gets no learners, answers or links, and no record of past changes.",
    ),
    form(copy, field("Name of the copy", name), submitButton("Make a copy")),
  );
}

/** @param {Exam} exam */
function deleteCard({ exam, items, learners, responses }) {
  const name = el("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const remove = async () => {
    await deleteExam(exam, name.value.trim());
    notify(`Deleted the exam “${exam}”.`);
    location.hash = route();
  };
  const lost = `${count(items, "question")}, ${count(learners, "learner")} and ${count(responses, "answer")}`;
  return card(
    "Delete this exam",
    muted(`This erases its ${lost}, and its links stop working. It cannot be undone.`),
    form(remove, field(`To confirm, type “${exam}”`, name), el("button", { type: "submit" }, "Delete for good")),
  );
}

/** @param {Exam} exam */
export function manageView(exam) {
  return [
    pageHeading("Manage", exam.exam),
    deferred(versionsCard(exam)),
    renameCard(exam),
    copyCard(exam),
    deleteCard(exam),
  ];
}

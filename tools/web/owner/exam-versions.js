// The versions that an exam has gone through, and the one that waits for its date.

/** @import {Exam, ExamVersion} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, card, finePrint, focusOn, muted } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { redraw } from "../shared/shell.js";
import { undoChange } from "./changes.js";
import { cancelExamVersion, examVersions } from "./exam-api.js";
import { longDate, newVersionForm } from "./new-exam-version.js";

/**
 * @param {string} exam
 * @param {ExamVersion} version
 */
function takeBackButton(exam, { name, applied_at: applied, change }) {
  const takeBack = async () => {
    if (change === null) {
      await cancelExamVersion(exam);
      notify(`Cancelled “${name}”.`);
    } else {
      const { notes } = await undoChange(exam, change);
      notify(
        `Undid “${name}”. ${notes.join(" ") || "The exam is as it was before."}`,
        notes.length > 0 ? "warning" : "good",
      );
    }
    redraw();
  };
  return applied ? change !== null && button("Undo", takeBack) : button("Cancel this version", takeBack);
}

/** @param {Exam} exam */
export async function versionsCard(exam) {
  const versions = await examVersions(exam.exam);
  const current = versions.filter((version) => version.applied_at !== null).at(-1);
  const rows = versions.map((version) => {
    const moves = [
      ...version.renames.map(({ from, to }) => `${from} becomes ${to}.`),
      ...version.drops.map((domain) => `${domain} is dropped.`),
    ];
    const state = version.applied_at ? version === current && badge("good", "In use") : badge("warning", "Waiting");
    const words = [`From ${longDate(version.from)}.`, ...moves].join(" ");
    return el(
      "li",
      { class: "line" },
      el("div", {}, el("div", { class: "row" }, el("h3", {}, version.name), state), finePrint(words)),
      version === versions.at(-1) && takeBackButton(exam.exam, version),
    );
  });
  const place = el("div", { class: "stack" });
  const plan = async () => {
    fill(place, newVersionForm(exam, await api.outline(exam.exam)));
    focusOn(place);
  };
  const waits = versions.some((version) => version.applied_at === null);
  fill(place, waits ? finePrint("One version can wait at a time.") : button("Plan a new version", plan));
  return card(
    "Exam versions",
    muted(
      "When the vendor changes the real exam, plan a new version. You can rename, merge, drop and add domains, from any date. Learners keep their answers, and their past results keep their meaning.",
    ),
    rows.length > 0 && el("ul", { class: "rows" }, rows.reverse()),
    place,
  );
}

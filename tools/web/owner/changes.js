// The owner's changes to an exam, and taking one back.

/** @import {Change, Exam, Undone} from "../shared/types.js" */
import { inExam, json } from "../shared/api.js";
import { badge, finePrint, focusOn, pageHeading } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { dateTime } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { csvButton } from "./csv.js";
import { takeBackImport } from "./imports-api.js";
import { pagedList } from "./paged-list.js";

/** @type {(exam: string, change: number) => Promise<Undone>} */
export const undoChange = (exam, change) => json("POST", inExam(exam, "changes", String(change), "undo"), { json: {} });

/**
 * Takes a change back, and says so.
 * @param {string} exam
 * @param {number} change
 * @param {() => unknown} redraw
 * @param {string} [label] For screen readers, where there are several.
 * @param {() => Promise<boolean>} [ask] Whether to go ahead.
 */
export function undoButton(exam, change, redraw, label, ask) {
  const undo = async () => {
    if (ask && !(await ask())) {
      return;
    }
    const { summary, notes } = await undoChange(exam, change);
    await redraw();
    notify([`Undone: ${summary}.`, ...notes].join("\n"), notes.length > 0 ? "warning" : "good");
  };
  return button("Undo", undo, { "aria-label": label });
}

/**
 * What an import stored is gone for good once it is taken back, so the owner first reads what that is.
 * @type {(exam: string, change: number) => Promise<boolean>}
 */
async function askAboutImport(exam, change) {
  const { notes } = await takeBackImport(exam, change, { dry_run: true });
  const text = [...notes, "To have it all again, you would upload the file again."].join(" ");
  return confirmed({ title: "Take this import back?", text, yes: "Yes, take it back" });
}

/** @param {Exam} exam */
export function changesView({ exam }) {
  const redraw = async () => {
    await list.reload();
    focusOn(place);
  };
  const row = (/** @type {Change} */ { change, kind, summary, made_at: madeAt, undone_at: undoneAt, undoable }) =>
    el(
      "li",
      { class: "line" },
      el("div", {}, el("p", {}, summary), finePrint(`Change ${change} · ${dateTime(madeAt)}`)),
      undoable &&
        undoButton(
          exam,
          change,
          redraw,
          `Undo change ${change}`,
          kind === "import" ? () => askAboutImport(exam, change) : undefined,
        ),
      undoneAt && badge("neutral", "Undone"),
    );
  const list = pagedList({
    load: (query) => json("GET", inExam(exam, "changes"), { query }),
    row,
    empty: "Nothing has been changed yet.",
  });
  /** @type {HTMLElement} */
  const place = el("div", { class: "card changes" }, list.element);
  const lead =
    "Everything done to this exam, newest first. Undo takes one change back and leaves the others as they are.";
  return [pageHeading("Changes", lead, csvButton("changes", inExam(exam, "changes"))), place];
}

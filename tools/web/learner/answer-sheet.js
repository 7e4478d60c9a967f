// A mock's answer sheet: every question as a button that shows whether it is answered or flagged.

/** @import {SheetEntry} from "../shared/types.js" */
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

/** @param {SheetEntry[]} sheet */
export function tallyOf(sheet) {
  const answered = sheet.filter((entry) => entry.answered).length;
  return { answered, unanswered: sheet.length - answered, flagged: sheet.filter((entry) => entry.flagged).length };
}

/**
 * @param {number} length
 * @param {number} current The position on screen, or 0.
 * @param {(position: number) => unknown} go
 */
export function answerSheet(length, current, go) {
  const cells = Array.from({ length }, (_, index) =>
    button("", () => go(index + 1), { "aria-current": index + 1 === current && "step" }),
  );
  const summary = el("p", { class: "muted small" });
  const grid = el("div", { class: "sheet", role: "group", "aria-label": "Questions" }, cells);
  return {
    element: el("div", { class: "stack" }, grid, summary),
    /** @param {SheetEntry[]} sheet */
    update(sheet) {
      sheet.forEach(({ position, answered, flagged }, index) => {
        const state = `${answered ? "answered" : "not answered"}${flagged ? ", flagged" : ""}`;
        cells[index].setAttribute("aria-label", `Question ${position}, ${state}`);
        cells[index].classList.toggle("answered", answered);
        fill(cells[index], String(position), flagged && icon("flag"));
      });
      const tally = tallyOf(sheet);
      fill(summary, `${tally.answered} answered · ${tally.unanswered} to go · ${tally.flagged} flagged`);
    },
  };
}

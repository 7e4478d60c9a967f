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
 * Puts the cells of each case study in a frame.
 * @param {SheetEntry[]} entries
 * @param {HTMLElement[]} cells
 */
function framed(entries, cells) {
  const passages = [...new Set(entries.map((entry) => entry.passage).filter(Boolean))];
  const starts = entries.flatMap(({ passage }, index) => (passage === entries[index - 1]?.passage ? [] : [index]));
  return starts.flatMap((start, run) => {
    const [{ passage }, own] = [entries[start], cells.slice(start, starts[run + 1])];
    const name = `Case study ${passages.indexOf(passage) + 1}`;
    const label = el("p", { class: "eyebrow", "aria-hidden": "true" }, name);
    return passage ? [el("div", { class: "together", role: "group", "aria-label": name }, label, own)] : own;
  });
}

/**
 * @param {SheetEntry[]} entries
 * @param {number} current The position on screen, or 0.
 * @param {(position: number) => unknown} go
 */
export function answerSheet(entries, current, go) {
  const cells = entries.map(({ position }) =>
    button("", () => go(position), { "aria-current": position === current && "step" }),
  );
  const summary = el("p", { class: "muted small" });
  const grid = el("div", { class: "sheet", role: "group", "aria-label": "Questions" }, framed(entries, cells));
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

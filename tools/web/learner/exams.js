// The exams that one link reaches, and the switcher between them. The exam is named in the page's query, and switching
// loads the page anew, so a tab, its Back button and all that it holds stay with one exam.

/** @import {Learner, Token} from "../shared/types.js" */
import { select } from "../shared/controls.js";
import { byId, el } from "../shared/dom.js";
import { Store } from "../shared/storage.js";

/** By token id. */
const lastChosen = new Store("localStorage", "exam");

/** @type {(holder: Token) => Learner[]} */
export const learnersOf = ({ exams, guest }) =>
  exams.map(({ exam, learner, name }) => ({ exam, name: learner, shownName: name ?? undefined, guest }));

/** @param {string} exam */
const queryFor = (exam) => `?${new URLSearchParams({ exam })}`;

/**
 * The learner in the exam that the address names, or else in the one last chosen. If there are others, offers them.
 * @param {Token} holder
 * @param {Learner[]} learners
 */
export function chooseExam(holder, learners) {
  const wanted = new URLSearchParams(location.search).get("exam") ?? lastChosen.get(holder.id);
  const chosen = learners.find(({ exam }) => exam === wanted) ?? learners[0];
  if (learners.length > 1) {
    lastChosen.set(holder.id, chosen.exam);
    history.replaceState(null, "", queryFor(chosen.exam) + location.hash);
    const picker = select(
      learners.map(({ exam }) => [exam, exam]),
      { "aria-label": "Exam" },
    );
    picker.value = chosen.exam;
    picker.addEventListener("change", () => location.assign(queryFor(picker.value)));
    // Back may bring this page up as it was left.
    addEventListener("pageshow", () => (picker.value = chosen.exam));
    byId("account").prepend(el("div", {}, picker));
  }
  return chosen;
}

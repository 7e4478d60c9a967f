// The forms that the learner's trainer has set, for the home page.

/** @import {AssignedWork, Learner, Page} from "../shared/types.js" */
import { json, ofLearner } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { dayName } from "../shared/format.js";

/**
 * Those still to start, the soonest due first. The home page shows the others as open sessions and as results.
 * @param {Learner} learner
 */
export async function loadSetWork(learner) {
  if (learner.guest) {
    return [];
  }
  /** @type {Page<AssignedWork>} */
  const { results } = await json("GET", ofLearner(learner, "assignments"), {
    query: { limit: 10000 },
    token: learner.token,
  });
  return results.filter((work) => work.status === "not_started");
}

/**
 * @param {AssignedWork} work
 * @param {boolean} timed
 * @param {() => Promise<void>} start
 */
export function setWorkNote({ form, due, late }, timed, start) {
  const words = el(
    "p",
    {},
    el("strong", {}, `Your trainer has set ${form}`),
    late ? `It was due on ${dayName(due)}, and you can still do it.` : `It is due on ${dayName(due)}.`,
    timed && " The clock starts at once and does not pause.",
  );
  const go = button("Start", start, { class: "primary", "aria-label": `Start ${form}` });
  return el("li", { class: `note resume ${late ? "warning" : "accent"}` }, words, go);
}

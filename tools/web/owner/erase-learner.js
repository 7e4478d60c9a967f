import * as api from "../shared/api.js";
import { confirmed } from "../shared/controls.js";
import { notify } from "../shared/notices.js";
import { dropNewLinks } from "./new-links.js";

/**
 * Asks, erases, and says where a learner of the same id remains.
 * @param {string} exam
 * @param {{learner: string, name: string}} who
 * @returns {Promise<boolean>} Whether they were erased.
 */
export async function eraseLearner(exam, { learner, name }) {
  const text = "Their answers, sessions, forecasts and links in this exam are erased for good.";
  if (!(await confirmed({ title: `Erase ${name}?`, text, yes: "Erase" }))) {
    return false;
  }
  const { other_exams: others } = await api.forget({ exam, name: learner });
  dropNewLinks(exam, (link) => link.learner === learner);
  if (others.length === 0) {
    notify(`${name} has been erased.`);
  } else {
    const advice = "If that is the same person, erase them there too.";
    const remains = `A learner of this name remains in: ${others.join(", ")}.`;
    notify(`${name} has been erased from this exam. ${remains} ${advice}`, "warning");
  }
  return true;
}

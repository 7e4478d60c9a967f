// Making two learners one.

/** @import {Page, Twins} from "../shared/types.js" */
/** @import {Listed} from "./learners-api.js" */
import { card, finePrint, muted } from "../shared/blocks.js";
import { button, confirmed } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, number } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { redraw } from "../shared/shell.js";
import { formDialog } from "./form-dialog.js";
import { learnerFacts } from "./learner-facts.js";
import { listLearners, mergeLearner } from "./learners-api.js";
import { pagedList } from "./paged-list.js";

const WHAT_MOVES = "Their answers, sessions, notes and links are put together. This cannot be undone.";

/** @type {(exam: string, leaving: Listed, kept: Listed) => Promise<void>} */
async function merge(exam, leaving, kept) {
  const { responses, name } = await mergeLearner(exam, leaving.learner, kept.learner);
  notify(`Merged. ${name} has gained ${count(responses, "answer")}.`);
}

/**
 * Asks who else this learner is, and merges the two.
 * @param {string} exam
 * @param {Listed} leaving
 */
export function askToMerge(exam, leaving) {
  /** @type {Listed | undefined} */
  let kept;
  const row = (/** @type {Listed} */ one) => {
    const isSelf = one.learner === leaving.learner;
    const radio = el("input", { type: "radio", name: "kept", disabled: isSelf, onchange: () => (kept = one) });
    const facts = finePrint(isSelf ? "The learner you are merging" : learnerFacts(one));
    return el("li", {}, el("label", { class: "check" }, radio, el("div", {}, one.name, facts)));
  };
  const { element } = pagedList({
    load: (query) => {
      kept = undefined;
      return listLearners(exam, query);
    },
    row,
    search: "Find the learner to keep",
    pageSize: 4,
  });
  const action = () => {
    if (!kept) {
      throw new Error("Choose the learner to keep.");
    }
    return merge(exam, leaving, kept);
  };
  const advice = muted(`For one person who is listed twice. ${WHAT_MOVES}`);
  return formDialog({ title: `Merge ${leaving.name} into…`, yes: "Merge", action }, advice, element);
}

/** @type {(exam: string, pair: Twins) => HTMLElement} */
function twinRow(exam, { twin, original }) {
  const ask = async () => {
    if (await confirmed({ title: `Merge the two ${original.name}?`, text: WHAT_MOVES, yes: "Merge" })) {
      await merge(exam, twin, original);
      redraw();
    }
  };
  const facts = finePrint(`One: ${learnerFacts(original)}. The other: ${learnerFacts(twin)}.`);
  const mergeThem = button("Merge", ask, { "aria-label": `Merge the two ${original.name}` });
  return el("li", { class: "line" }, el("div", {}, el("strong", {}, original.name), facts), mergeThem);
}

/** @type {(exam: string, twins: Page<Twins>) => HTMLElement | false} */
export function twinsCard(exam, { results, total }) {
  const rows = results.map((pair) => twinRow(exam, pair));
  return (
    total > 0 &&
    card(
      "Listed twice?",
      muted("These names differ only in their spaces, or in how an accent was typed. Each is probably one person."),
      el("ul", { class: "rows" }, rows),
      total > results.length && finePrint(`${number(total - results.length)} more will show as you merge these.`),
    )
  );
}

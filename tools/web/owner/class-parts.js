// Pieces that the class's cards share.

/** @import {Child} from "../shared/dom.js" */
/** @import {ClassGroup} from "../shared/types.js" */
import { reportAddress } from "../shared/api.js";
import { select } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { number } from "../shared/format.js";

/**
 * A card with something to press beside its heading.
 * @type {(title: string, action: Child, ...children: Child[]) => HTMLElement}
 */
export const tableCard = (title, action, ...children) =>
  el("section", { class: "card" }, el("div", { class: "table-heading" }, el("h2", {}, title), action), ...children);

/** @type {(exam: string, who: {learner: string, name: string}) => HTMLElement} */
export const reportLink = (exam, { learner, name }) =>
  el("a", { href: reportAddress({ kind: "learner", exam, learner }, "owner") }, name);

/** @param {ClassGroup[]} groups */
export function groupPicker(groups) {
  const everyone = groups.reduce((sum, { learners }) => sum + learners, 0);
  /** @type {[string, string][]} */
  const named = groups.flatMap(({ group, learners }) => (group ? [[group, `${group} (${number(learners)})`]] : []));
  return select([["", `Everyone (${number(everyone)})`], ...named]);
}

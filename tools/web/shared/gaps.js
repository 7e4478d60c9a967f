// The gaps [[1]], [[2]], ... in the stem of a question with blanks.

/** @import {Question} from "./types.js" */
import { el } from "./dom.js";

/** @param {HTMLElement} stem */
function textNodesOf(stem) {
  const walker = document.createTreeWalker(stem, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    nodes.push(/** @type {Text} */ (walker.currentNode));
  }
  return nodes.filter((node) => !node.parentElement?.closest(".maths"));
}

/**
 * Turns each gap into an element that shows its number, and returns these by part. A mark that stands in a formula, or
 * more than once, stays as it is written, and its part has none.
 * @param {Pick<Question, "kind" | "parts">} question
 * @param {HTMLElement} stem
 */
export function openGaps({ kind, parts }, stem) {
  return parts.map((_, index) => {
    const mark = `[[${index + 1}]]`;
    const holders = textNodesOf(stem).filter((node) => node.data.includes(mark));
    if (kind !== "blanks" || holders.length !== 1 || holders[0].data.split(mark).length > 2) {
      return null;
    }
    const marked = holders[0].splitText(holders[0].data.indexOf(mark));
    marked.splitText(mark.length);
    const gap = el("span", { class: "gap" }, el("span", { class: "gap-number" }, String(index + 1)));
    marked.replaceWith(gap);
    return gap;
  });
}

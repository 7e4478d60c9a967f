// A block of code. Long lines wrap, for a phone has no room to scroll them and still be tapped. What wraps stays to the
// right of its line's own indentation, which in some languages is the meaning.

import { el } from "./dom.js";

/** As `tab-size` in question.css. */
const TAB = 4;

/** @param {string} line */
function lineNode(line) {
  const blanks = [...(/^[ \t]*/.exec(line)?.[0] ?? "")];
  const indent = blanks.reduce((column, blank) => column + (blank === "\t" ? TAB - (column % TAB) : 1), 0);
  const element = el("span", { class: "code-line" }, line);
  // A whole number of tabs, which keeps the tab stops in place.
  element.style.setProperty("--hang", `${TAB * (Math.floor(indent / TAB) + 1)}ch`);
  return element;
}

/** @param {string} code */
export function codeBlock(code) {
  return el("code", { class: "block", dir: "ltr" }, code.match(/[^\n]*\n|[^\n]+/g)?.map(lineNode));
}

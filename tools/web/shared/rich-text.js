// Shows a stem, an option or an explanation. A marked-up one comes with its blocks, as the server parsed them.

/** @import {Block, Run} from "./types.js" */
import { codeBlock } from "./code-block.js";
import { el } from "./dom.js";
import { formula } from "./maths.js";
import { picture } from "./picture.js";
import { plainNodes, plainWords } from "./plain-text.js";

const TAGS = /** @type {const} */ ({ bold: "strong", italic: "em", underline: "u", strike: "s" });

/**
 * @param {Run} run
 * @param {string} source
 * @returns {Node | string}
 */
function unstyledNode({ kind, text, slice, address }, source) {
  switch (kind) {
    case "picture":
      return picture(slice ? source.slice(...slice) : address, text);
    case "maths":
    case "display_maths":
      return formula(text, kind === "display_maths");
    case "code":
      return el("code", {}, text);
    default:
      return text;
  }
}

/**
 * @param {Run[]} runs
 * @param {string} source
 */
function runNodes(runs, source) {
  return runs.map((run) =>
    (run.styles ?? []).reduce((node, style) => el(TAGS[style], {}, node), unstyledNode(run, source)),
  );
}

/**
 * @param {Run[][][]} rows
 * @param {string} source
 */
function table(rows, source) {
  const rowNodes = rows.map((cells, index) => {
    const cellNodes = cells.map((runs) => el(index === 0 && runs.length > 0 ? "th" : "td", {}, runNodes(runs, source)));
    return el("tr", {}, cellNodes);
  });
  return el("span", { class: "scrolls", role: "group", "aria-label": "Table", tabindex: 0 }, el("table", {}, rowNodes));
}

/**
 * @param {Block} block
 * @param {string} source
 */
function blockNode({ gap, depth, indent, marker, runs, rows, code }, source) {
  const content = runs
    ? el("span", { class: "paragraph" }, runNodes(runs, source))
    : rows
      ? table(rows, source)
      : codeBlock(code ?? "");
  const bullet = depth > 0 && el("span", { class: "marker" }, marker === "-" ? "•" : marker, " ");
  const element = el("span", { class: runs && !gap ? "text-block close" : "text-block", dir: "auto" }, bullet, content);
  // Deep lists must leave a phone room for their text.
  element.style.marginInlineStart = `min(${2 * Math.max(depth - 1, 0) + indent / 2}em, 40%)`;
  return element;
}

/**
 * It may stand inside a label.
 * @param {string | null} text
 * @param {Block[] | undefined} blocks
 */
export function richText(text, blocks) {
  return el("span", { class: "rich" }, blocks?.map((block) => blockNode(block, text ?? "")) ?? plainNodes(text ?? ""));
}

/** @type {(text: string) => Run} */
const words = (text) => ({ kind: "words", text });

/**
 * A whole text on one line, with descriptions for its pictures.
 * @param {Block[]} blocks
 * @returns {Run[]}
 */
function flatRuns(blocks) {
  return blocks
    .flatMap(({ marker, runs, rows, code }) => [
      ...(marker ? [[words(marker)]] : []),
      ...(rows?.flat() ?? [runs ?? [words(code ?? "")]]),
    ])
    .flatMap((runs, index) => (index > 0 ? [words(" "), ...runs] : runs))
    .map((run) => (run.kind === "picture" ? words(`[${run.text || "figure"}]`) : run))
    .map((run) => (run.kind === "display_maths" ? { ...run, kind: "maths" } : run));
}

/**
 * What a search looks through.
 * @param {string | null} text
 * @param {Block[] | undefined} blocks
 */
export function wordsOf(text, blocks) {
  const runs = blocks ? flatRuns(blocks) : [words(text ?? "")];
  return runs.map((run) => run.text).join("");
}

/**
 * The opening words, for lists. A formula is shown whole or not at all.
 * @param {string | null} text
 * @param {Block[] | undefined} blocks
 */
export function excerpt(text, blocks, length = 140) {
  const kept = [];
  let room = length;
  for (const run of blocks ? flatRuns(blocks) : [words(plainWords(text ?? ""))]) {
    const characters = [...run.text];
    if (characters.length > room) {
      kept.push(words(`${run.kind === "maths" ? "" : characters.slice(0, room).join("")}…`));
      break;
    }
    kept.push(run);
    room -= characters.length;
  }
  return runNodes(kept, "");
}

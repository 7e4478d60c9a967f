// A plain text has only three marks: fenced code blocks, `inline code` and ![alt](data:image/...) images.

import { codeBlock } from "./code-block.js";
import { el } from "./dom.js";
import { picture } from "./picture.js";

const FENCE = /^\s*(`{3,})[^`]*$/;
const INLINE_MARK =
  /(`+)([^`\n](?:[^\n]*?[^`\n])?)\1(?!`)|!\[([^\]\n]{0,1000})\]\((data:image\/[\w.+-]+;base64,[\w+/=]+)\)/g;

/** @param {string} text */
function inlineNodes(text) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(INLINE_MARK)) {
    const [whole, , code, alt, source] = match;
    nodes.push(text.slice(end, match.index));
    nodes.push(source ? picture(source, alt) : el("code", {}, code));
    end = match.index + whole.length;
  }
  return [...nodes, text.slice(end)];
}

/**
 * Splits text into prose and code. A fence that never closes runs to the end.
 * @param {string} text
 */
function blocksOf(text) {
  /** @type {{fence: string, lines: string[]}[]} */
  const blocks = [{ fence: "", lines: [] }];
  for (const line of text.split(/\r?\n/)) {
    const block = blocks[blocks.length - 1];
    const fence = FENCE.exec(line)?.[1];
    if (fence && !block.fence) {
      blocks.push({ fence, lines: [] });
    } else if (fence && fence.length >= block.fence.length && line.trim() === fence) {
      blocks.push({ fence: "", lines: [] });
    } else {
      block.lines.push(line);
    }
  }
  return blocks.map(({ fence, lines }) => ({ isCode: fence !== "", text: lines.join("\n") }));
}

/** @param {string} text */
export function plainNodes(text) {
  return blocksOf(text).flatMap((block) =>
    block.isCode
      ? [codeBlock(block.text)]
      : block.text
          .split(/\n\s*\n/)
          .filter((paragraph) => paragraph.trim())
          .map((paragraph) => el("span", { class: "paragraph", dir: "auto" }, inlineNodes(paragraph.trim()))),
  );
}

/**
 * On one line, without the marks, and with each image's description in its place.
 * @param {string} text
 */
export function plainWords(text) {
  return blocksOf(text)
    .map((block) => block.text.replace(INLINE_MARK, (_whole, _ticks, code, alt) => code ?? `[${alt || "figure"}]`))
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}

// How two versions of a question differ, word by word.

/** @import {Difference} from "../shared/types.js" */
import { el } from "../shared/dom.js";

/** Past this many pairs of words, all that lies between the first and the last difference is marked. */
const MOST_PAIRS = 1_000_000;

/**
 * Which words of each text the other has too, in the same order.
 * @param {string[]} first
 * @param {string[]} second
 */
function commonWords(first, second) {
  const shared = [first.map(() => false), second.map(() => false)];
  let [start, m, n] = [0, first.length, second.length];
  for (; start < m && start < n && first[start] === second[start]; start += 1) {
    shared[0][start] = shared[1][start] = true;
  }
  for (; m > start && n > start && first[m - 1] === second[n - 1]; m -= 1, n -= 1) {
    shared[0][m - 1] = shared[1][n - 1] = true;
  }
  const [a, b] = [first.slice(start, m), second.slice(start, n)];
  if (a.length * b.length > MOST_PAIRS) {
    return shared;
  }
  // The longest common subsequence of a's words from i on, and b's from j on.
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i -= 1) {
    for (let j = b.length - 1; j >= 0; j -= 1) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) {
      shared[0][start + i++] = shared[1][start + j++] = true;
    } else if (longest[i + 1][j] >= longest[i][j + 1]) {
      i += 1;
    } else {
      j += 1;
    }
  }
  return shared;
}

/** @type {(label: string, words: string[], shared: boolean[], tag: "del" | "ins") => HTMLElement} */
function side(label, words, shared, tag) {
  const text = words.map((word, place) => (shared[place] || !word.trim() ? word : el(tag, {}, word)));
  const content = words.length > 0 ? el("span", { dir: "auto" }, text) : el("span", { class: "muted" }, "(nothing)");
  return el("dd", {}, el("span", { class: "muted small" }, label), " ", content);
}

/** @param {Difference[]} differences */
export function differenceList(differences) {
  const entries = differences.map(({ what, before, after }) => {
    const [old, now] = [before, after].map((text) => text.match(/\s+|\S+/g) ?? []);
    const [kept, stays] = commonWords(old, now);
    return el("div", {}, el("dt", {}, what), side("Before", old, kept, "del"), side("After", now, stays, "ins"));
  });
  return differences.length > 0 && el("dl", { class: "differences" }, entries);
}

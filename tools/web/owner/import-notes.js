// What an import says of itself, before it is stored and afterwards.

/** @import {ImportNote} from "../shared/types.js" */
import { longList, note } from "../shared/blocks.js";
import { el } from "../shared/dom.js";
import { count, number, sentence } from "../shared/format.js";

const MOST_LISTED = 10_000;

/** @param {{added: number, updated: number, unchanged: number, skipped_count: number}} counts */
export function countsInWords({ added, updated, unchanged, skipped_count: skipped }) {
  const skips = skipped > 0 ? `, ${number(skipped)} skipped` : "";
  return `${number(added)} added, ${number(updated)} updated, ${number(unchanged)} unchanged${skips}`;
}

/**
 * @param {string} heading
 * @param {ImportNote[]} notes
 */
function noteList(heading, notes) {
  const inSeveralFiles = notes.some(({ file }) => file !== notes[0].file);
  const row = (/** @type {ImportNote} */ { file, line, reason }) => {
    const place = [inSeveralFiles && file, line && `Line ${line}`].filter(Boolean).join(", ");
    return el("li", {}, place && el("b", {}, `${place}: `), sentence(reason));
  };
  const rest = notes.length === MOST_LISTED ? ` Only the first ${number(MOST_LISTED)} are listed.` : "";
  return notes.length > 0 && note("warning", el("strong", {}, heading + rest), longList(notes, row, "bullets", 100));
}

/** @param {{warnings: ImportNote[], skipped: ImportNote[], skipped_count: number}} result */
export const warningsAndSkips = ({ warnings, skipped, skipped_count: skips }) => [
  noteList(`${count(skips, "row")} left out.`, skipped),
  noteList(`${count(warnings.length, "warning")}.`, warnings),
];

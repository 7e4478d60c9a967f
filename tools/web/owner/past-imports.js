// What has been imported, and taking it back: a whole import, or the votes from one source.

/** @import {PastImport, VoteSource} from "../shared/types.js" */
import { inExam } from "../shared/api.js";
import { badge, bullets, deferred, finePrint, focusOn, muted, note } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dateTime } from "../shared/format.js";
import { undoChange } from "./changes.js";
import { tableCard } from "./class-parts.js";
import { csvButton } from "./csv.js";
import { countsInWords, warningsAndSkips } from "./import-notes.js";
import { pastImport, pastImports, takeBackImport, takeBackVotes, voteSources } from "./imports-api.js";
import { pagedList } from "./paged-list.js";

/** @param {PastImport} entry */
const nameOf = ({ files }) =>
  files.length === 1 ? files[0] : `${files[0]} and ${count(files.length - 1, "more file")}`;

/** @type {(exam: string, entry: PastImport) => HTMLElement | false} */
function notesOf(exam, entry) {
  const parts = [
    entry.warning_count > 0 && count(entry.warning_count, "warning"),
    entry.skipped_count > 0 && count(entry.skipped_count, "skipped row"),
  ].filter(Boolean);
  const details = el("details", {}, el("summary", {}, parts.join(" and ")));
  const load = () => details.append(deferred(pastImport(exam, entry.import).then(warningsAndSkips)));
  details.addEventListener("toggle", load, { once: true });
  return parts.length > 0 && details;
}

/**
 * @param {string} exam
 * @param {(kind: string) => string} kindName
 * @param {(...words: import("../shared/dom.js").Child[]) => Promise<void>} report
 * @returns {(entry: PastImport) => HTMLElement}
 */
const importRow = (exam, kindName, report) => (entry) => {
  const question = el("div");
  const takeBack = async () => {
    const { notes } = await takeBackImport(exam, entry.import, { dry_run: false });
    await report(el("strong", {}, `${nameOf(entry)} was taken back`), bullets(notes));
  };
  const ask = async () => {
    const { notes } = await takeBackImport(exam, entry.import, { dry_run: true });
    const cancel = () => {
      fill(question);
      start.focus();
    };
    const answers = [button("Yes, take it back", takeBack, { class: "primary" }), button("Cancel", cancel)];
    const warning = note(
      "warning",
      el("strong", {}, "Taking it back does this"),
      bullets(notes),
      el("p", {}, "To have it all again, you would upload the file again."),
    );
    fill(question, el("div", { class: "stack" }, warning, el("div", { class: "row" }, answers)));
    focusOn(warning);
  };
  const start = button("Take back", ask, { "aria-label": `Take back ${nameOf(entry)}` });
  const facts = `${kindName(entry.kind)} · ${dateTime(entry.made_at)} · ${countsInWords(entry)}`;
  const words = el("div", {}, el("strong", {}, nameOf(entry)), finePrint(facts));
  return el(
    "li",
    { class: "past-import" },
    el("div", { class: "line" }, words, entry.undone_at ? badge("neutral", "Taken back") : start),
    notesOf(exam, entry),
    question,
  );
};

/**
 * @param {string} exam
 * @param {(...words: import("../shared/dom.js").Child[]) => Promise<void>} report
 * @returns {(entry: VoteSource) => HTMLElement}
 */
const sourceRow = (exam, report) => (entry) => {
  const name = entry.source || "No source given";
  const amount = `${count(entry.votes, "vote")} on ${count(entry.questions, "question")}`;
  const takeBack = async () => {
    const { change, notes } = await takeBackVotes(exam, entry.source);
    const undo = async () => {
      await undoChange(exam, change);
      await report(el("strong", {}, "The votes are back"));
    };
    const words = el("div", {}, el("strong", {}, `Took back ${amount}`), el("p", {}, notes.join(" ")));
    await report(el("div", { class: "line" }, words, button("Undo", undo)));
  };
  const words = el("div", {}, el("strong", {}, name), finePrint(amount));
  return el(
    "li",
    { class: "line" },
    words,
    button("Take back", takeBack, { "aria-label": `Take back votes: ${name}` }),
  );
};

/**
 * @param {string} exam
 * @param {(kind: string) => string} kindName
 * @param {() => void} changed Called once something has been taken back.
 */
export function importHistory(exam, kindName, changed) {
  const [importNews, sourceNews] = [el("div"), el("div")];
  const reload = () => Promise.all([imports.reload(), sources.reload()]);
  /** @type {(place: HTMLElement) => (...words: import("../shared/dom.js").Child[]) => Promise<void>} */
  const reportIn =
    (place) =>
    async (...words) => {
      changed();
      await reload();
      [importNews, sourceNews].forEach((news) => fill(news));
      const news = note("good", ...words);
      fill(place, news);
      focusOn(news);
    };
  const imports = pagedList({
    load: (query) => pastImports(exam, query),
    row: importRow(exam, kindName, reportIn(importNews)),
    empty: muted("Each file that you import will be listed here, so that you can take it back."),
    pageSize: 10,
  });
  const sources = pagedList({
    load: (query) => voteSources(exam, query),
    row: sourceRow(exam, reportIn(sourceNews)),
    empty: muted("No votes are stored."),
    pageSize: 10,
  });
  const cards = [
    tableCard("Past imports", csvButton("imports", inExam(exam, "imports")), importNews, imports.element),
    tableCard(
      "Sources of votes",
      csvButton("sources of votes", inExam(exam, "vote-sources")),
      sourceNews,
      sources.element,
    ),
  ];
  return { cards, reload };
}

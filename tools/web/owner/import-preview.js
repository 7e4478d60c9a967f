// What importing one file would do, and the owner's choice for each question that it rewords.

/** @import {Import, ImportFile, ImportOptions, RewordedQuestion, ShownQuestion} from "../shared/types.js" */
import { bullets, disclosure, finePrint, longList, muted, note } from "../shared/blocks.js";
import { field, select } from "../shared/controls.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { count, number, sentence } from "../shared/format.js";
import { countsInWords, warningsAndSkips } from "./import-notes.js";
import { questionPreview } from "./question-preview.js";

/** @type {[value: string, label: string, hint: string][]} */
const CHOICES = [
  ["keep", "New version, same question", "For a typo or clearer wording. Its answers and difficulty still count."],
  ["afresh", "New version that starts afresh", "It now asks something else. Its difficulty is worked out anew."],
  ["separate", "A separate question", "Both stay in the bank."],
];

/** @type {(label: string, question: ShownQuestion) => HTMLElement} */
function shown(label, question) {
  const answers = question.answers.length > 0 && finePrint(`Right answer: ${question.answers.join(", ")}`);
  return el("div", { class: "stack shown-question" }, finePrint(label), questionPreview(question), answers);
}

/**
 * @param {RewordedQuestion} reworded
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
function rewordedRow({ item, line, stored, given }, chosen, choose) {
  const name = uniqueId();
  const choices = CHOICES.map(([value, label, hint]) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) }),
      el("span", {}, label, el("span", { class: "muted small" }, hint)),
    ),
  );
  const pair = [
    shown(`In the bank: ${item}`, stored),
    shown(line ? `In the file: line ${line}` : "In the file", given),
  ];
  return el(
    "li",
    { class: "stack reworded" },
    el("div", { class: "old-and-new" }, pair),
    el("fieldset", {}, el("legend", {}, `What should become of ${item}?`), choices),
  );
}

/** @param {ImportFile[]} files */
function columnsRead(files) {
  const columns = files.flatMap((file) => file.columns);
  const lines = columns.map(
    ({ header, meaning }) => `“${header}” ${meaning ? `is read as: ${meaning}` : "is ignored"}`,
  );
  return lines.length > 0 && disclosure("How the columns were read", bullets(lines));
}

/**
 * `choices` gives the options with which the import does what is shown.
 * @param {string} name The file's.
 * @param {Import} first A dry run with the suggested choices.
 * @param {(choices: Partial<ImportOptions>) => Promise<Import>} tryWith
 */
export function importPreview(name, first, tryWith) {
  const { reworded = [], reworded_count: rewordings = 0, first_questions: questions = [] } = first;
  const labels = CHOICES.map(([value, label]) => /** @type {[string, string]} */ ([value, label]));
  const all = select([["suggested", "As suggested for each"], ...labels]);
  /** @type {Map<string, string>} By the stored question's id. */
  const exceptions = new Map();
  const choices = () => {
    const lists = CHOICES.map(([choice]) => [
      choice,
      [...exceptions.keys()].filter((id) => exceptions.get(id) === choice),
    ]);
    const named = lists.filter(([, ids]) => ids.length > 0).map(([choice, ids]) => [choice, JSON.stringify(ids)]);
    return { reworded: all.value, ...Object.fromEntries(named) };
  };

  const summary = el("div", { class: "stack", "aria-live": "polite" });
  /** @param {Import} result */
  const summarise = (result) => {
    const words = result.added + result.updated > 0 ? "Importing will give" : "Nothing in it is new:";
    fill(
      summary,
      note("neutral", el("strong", {}, name), `${words} ${countsInWords(result)}.`),
      warningsAndSkips(result),
    );
  };
  let latest = 0;
  const recount = async () => {
    const turn = (latest += 1);
    const result = await tryWith(choices()).catch((error) => sentence(error));
    if (turn === latest && typeof result === "string") {
      fill(summary, note("bad", result));
    } else if (turn === latest && typeof result !== "string") {
      summarise(result);
    }
  };

  const rows = el("div");
  /** @param {RewordedQuestion} entry */
  const row = (entry) =>
    rewordedRow(entry, all.value === "suggested" ? entry.suggested : all.value, (choice) => {
      exceptions.set(entry.item, choice);
      recount();
    });
  const drawRows = () => fill(rows, longList(reworded, row, "rows", 10));
  all.addEventListener("change", () => {
    exceptions.clear();
    drawRows();
    recount();
  });
  summarise(first);
  drawRows();

  const unlisted = rewordings > reworded.length ? ` The first ${number(reworded.length)} are shown.` : "";
  const element = el(
    "div",
    { class: "stack" },
    summary,
    columnsRead(first.files),
    rewordings > 0 && [
      el("h3", {}, count(rewordings, "reworded question")),
      muted(`The bank has these in other words. Choose what each one is.${unlisted}`),
      rewordings > 1 && field("For all of them", all),
      rows,
    ],
    questions.length > 0 && [
      el("h3", {}, "The first questions, as a learner will see them"),
      ...questions.map((question) => shown([question.id, question.domain].filter(Boolean).join(" · "), question)),
    ],
  );
  return { element, choices };
}

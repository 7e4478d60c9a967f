// Uploading files. Each is one import: all of it is stored, or none.

/** @import {Exam, Import, ImportOptions} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { bullets, card, disclosure, focusOn, muted, note, pageHeading } from "../shared/blocks.js";
import { button, checkField, download, field, form, select, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, number, sentence } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { route } from "../shared/shell.js";
import { csvFile } from "./csv.js";
import { calibrateButton } from "./overview.js";

const SKIPS_SHOWN = 20;

/** @type {Record<string, {name: string, hint: string, example?: string[]}>} */
const KINDS = {
  questions: {
    name: "Questions",
    hint: "A spreadsheet (.xlsx or CSV), a Moodle, GIFT, Aiken or QTI export, Markdown, JSON or saved question pages.",
    example: [
      "id,question,A,B,C,D,key,domain,topics,explanation",
      "q1,Which port does HTTPS use?,22,80,443,8080,C,Networks,Ports,Port 80 is for HTTP.",
      "q2,Which two are databases?,SQLite,Bash,MySQL,Git,AC,Storage,SQL;Tools,",
    ],
  },
  votes: {
    name: "Community votes",
    hint: "How many people chose each option. They give a first idea of how hard each question is.",
    example: ["item,answer,votes", "q1,C,32", "q1,B,7"],
  },
  responses: {
    name: "Learners' answers",
    hint: "A log with a row for each answer, or the results export of your quiz tool.",
    example: ["learner,item,answer", "ana,q1,C", "ana,q2,AC"],
  },
  outcomes: {
    name: "Real exam results",
    hint: "Who passed the real exam, to show how well the forecasts held up.",
    example: ["learner,passed", "ana,1"],
  },
  attributes: {
    name: "Question attributes",
    hint: "Each question's id and any columns that the blueprint's constraints name. The column “passage” names its case study.",
    example: ["id,level,passage", "q1,1,contoso", "q2,3,"],
  },
  blueprint: { name: "Blueprint", hint: "A TOML file that describes the real exam. The overview has a form for it." },
  parameters: {
    name: "Item parameters",
    hint: "A calibration made by another program. It is used at once.",
    example: ["item,a,b,c", "q1,1.2,0.4,0.2"],
  },
};

/**
 * @param {File} file
 * @param {Import} result
 * @param {ImportOptions} options
 */
function importNote(file, { added, updated, unchanged, skipped }, options) {
  const counts = `${number(added)} added, ${number(updated)} updated, ${number(unchanged)} unchanged`;
  const skips = skipped.length > 0 ? `, ${number(skipped.length)} skipped` : "";
  const reasons = skipped.slice(0, SKIPS_SHOWN).map(({ line, reason }) => (line ? `Line ${line}: ${reason}` : reason));
  return note(
    skips ? "warning" : "good",
    el("strong", {}, file.name),
    `${options.dry_run ? "Only checked. Importing would give " : ""}${counts}${skips}.`,
    skips && bullets(skipped.length > SKIPS_SHOWN ? [...reasons, `and ${skipped.length - SKIPS_SHOWN} more`] : reasons),
  );
}

/**
 * Browsers refuse to send a file that was saved again after it was chosen, and report that as a network fault.
 * @param {File} file
 */
async function checkReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error("The file has changed since you chose it. Choose it again.");
  }
}

/**
 * @param {string} exam
 * @param {File[]} files
 * @param {ImportOptions} options
 * @param {HTMLElement} place
 */
async function importAll(exam, files, options, place) {
  const results = card(options.dry_run ? "Check" : "Import");
  fill(place, results);
  let stored = 0;
  for (const file of files) {
    try {
      await checkReadable(file);
      results.append(importNote(file, await api.importFile(exam, file, options), options));
      stored += options.dry_run ? 0 : 1;
    } catch (error) {
      results.append(note("bad", el("strong", {}, `${file.name}: nothing was imported`), sentence(error)));
    }
  }
  if (stored > 0 && ["questions", "votes", "responses"].includes(options.kind)) {
    const calibrate = calibrateButton(exam, () => (location.hash = route(exam, "overview")));
    const advice = "Exams use what you upload from the next calibration on.";
    results.append(el("div", { class: "row" }, calibrate, muted(advice)));
  }
  focusOn(results);
}

/** @param {HTMLInputElement} input It covers the zone, so that files dropped there land on it. */
function dropZone(input) {
  const words = el("span");
  const describe = () => {
    const names = Array.from(input.files ?? [], (file) => file.name);
    fill(words, names.length > 3 ? count(names.length, "file") : names.join(", ") || "Choose files, or drop them here");
  };
  input.addEventListener("change", describe);
  // Emptied first, or choosing the same file again would keep its old content.
  input.addEventListener("click", () => {
    input.value = "";
    describe();
  });
  describe();
  return el("label", { class: "drop" }, input, icon("upload"), words);
}

/** @param {Exam} exam */
export function uploadView({ exam }) {
  const kind = select(Object.entries(KINDS).map(([value, { name }]) => [value, name]));
  const kindField = field("What do the files hold?", kind, KINDS.questions.hint);
  const exampleRows = () => KINDS[kind.value].example?.map((line) => line.split(",")) ?? [];
  const getExample = () => download(`${kind.value}.csv`, csvFile(exampleRows()));
  const example = button([icon("download"), "Example file"], getExample, { class: "quiet" });
  kind.addEventListener("change", () => {
    kindField.lastElementChild?.replaceChildren(KINDS[kind.value].hint);
    example.hidden = !KINDS[kind.value].example;
  });
  const files = el("input", { type: "file", multiple: true, required: true });
  const [skip, check] = [el("input", { type: "checkbox" }), el("input", { type: "checkbox" })];
  const dates = select([
    ["", "Work it out"],
    ["day-first", "Day first (31/12)"],
    ["month-first", "Month first (12/31)"],
  ]);
  const encoding = el("input", { type: "text", placeholder: "Work it out" });
  const results = el("div");
  const upload = () => {
    const options = {
      kind: kind.value,
      skip_bad_rows: skip.checked,
      dry_run: check.checked,
      dates: dates.value,
      encoding: encoding.value.trim(),
    };
    return importAll(exam, [...(files.files ?? [])], options, results);
  };
  const uploadForm = form(
    upload,
    kindField,
    dropZone(files),
    el(
      "div",
      {},
      checkField("Skip rows with mistakes, and import the rest", skip),
      checkField("Only check the files, and store nothing", check),
      disclosure("Dates in the files", field("Order of day and month", dates)),
      disclosure("Letters come out wrong", field("Encoding, such as windows-1251", encoding)),
    ),
    el("div", { class: "row" }, submitButton("Upload"), example),
  );
  const lead = "Uploading a file again changes only what changed in it.";
  return [pageHeading("Upload", lead), el("div", { class: "card" }, uploadForm), results];
}

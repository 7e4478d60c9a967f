// Uploading files. Each is shown before it is stored, and is one import: all of it is stored, or none.

/** @import {Exam, ImportOptions} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { card, disclosure, focusOn, muted, note, pageHeading } from "../shared/blocks.js";
import { button, checkField, download, field, form, select, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, sentence } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { route } from "../shared/shell.js";
import { csvFile } from "./csv.js";
import { countsInWords } from "./import-notes.js";
import { importPreview } from "./import-preview.js";
import { calibrateButton } from "./overview.js";
import { importHistory } from "./past-imports.js";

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

/** @type {(exam: string, file: File, options: ImportOptions) => ReturnType<typeof api.importFile>} */
async function send(exam, file, options) {
  await checkReadable(file);
  return api.importFile(exam, file, options);
}

/** @type {(file: File, verdict: string, error: unknown) => HTMLElement} */
const refusal = (file, verdict, error) => note("bad", el("strong", {}, `${file.name}: ${verdict}`), sentence(error));

/**
 * @param {string} exam
 * @param {{file: File, choices: () => Partial<ImportOptions>}[]} previewed
 * @param {ImportOptions} options
 */
async function importAll(exam, previewed, options) {
  const results = card("Import");
  let stored = 0;
  for (const { file, choices } of previewed) {
    try {
      const result = await send(exam, file, { ...options, ...choices() });
      results.append(note("good", el("strong", {}, file.name), `Imported: ${countsInWords(result)}.`));
      stored += 1;
    } catch (error) {
      results.append(refusal(file, "nothing was imported", error));
    }
  }
  if (stored > 0 && ["questions", "votes", "responses"].includes(options.kind)) {
    const calibrate = calibrateButton(exam, () => (location.hash = route(exam, "overview")));
    const advice = "Exams use what you upload from the next calibration on.";
    results.append(el("div", { class: "row" }, calibrate, muted(advice)));
  }
  return results;
}

/**
 * Shows in `place` what the files would do, and stores them if the owner then agrees.
 * @param {string} exam
 * @param {File[]} files
 * @param {ImportOptions} options
 * @param {{place: HTMLElement, imported: () => Promise<unknown>}} page
 */
async function previewAll(exam, files, options, { place, imported }) {
  const previews = card("Check before you import", muted("Nothing is stored until you press Import, below."));
  /** @type {Parameters<typeof importAll>[1]} */
  const sound = [];
  fill(place, previews);
  for (const file of files) {
    /** @param {Partial<ImportOptions>} choices */
    const tryWith = (choices) => send(exam, file, { ...options, ...choices, dry_run: true });
    try {
      const { element, choices } = importPreview(file.name, await tryWith({ reworded: "suggested" }), tryWith);
      previews.append(element);
      sound.push({ file, choices });
    } catch (error) {
      previews.append(refusal(file, "cannot be imported", error));
    }
  }
  const store = async () => {
    const results = await importAll(exam, sound, options);
    await imported();
    fill(place, results);
    focusOn(results);
  };
  if (sound.length > 0) {
    const label = files.length > 1 ? `Import ${count(sound.length, "file")}` : "Import";
    const answers = [button(label, store, { class: "primary" }), button("Cancel", () => fill(place))];
    previews.append(el("div", { class: "row" }, answers));
  } else {
    previews.querySelector("p")?.replaceChildren("Nothing was stored.");
  }
  focusOn(previews);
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
  const source = el("input", { type: "text" });
  const sourceHint = "Such as a site's name. Newer votes from one source replace its older ones.";
  const sourceField = field("Where are the votes from? (optional)", source, sourceHint);
  sourceField.hidden = true;
  kind.addEventListener("change", () => {
    sourceField.hidden = kind.value !== "votes";
    kindField.lastElementChild?.replaceChildren(KINDS[kind.value].hint);
    example.hidden = !KINDS[kind.value].example;
  });
  const files = el("input", { type: "file", multiple: true, required: true });
  const skip = el("input", { type: "checkbox" });
  const dates = select([
    ["", "Work it out"],
    ["day-first", "Day first (31/12)"],
    ["month-first", "Month first (12/31)"],
  ]);
  const encoding = el("input", { type: "text", placeholder: "Work it out" });
  const results = el("div", { class: "import-results" });
  const clear = () => fill(results);
  const history = importHistory(exam, (name) => KINDS[name]?.name ?? "Readiness estimates", clear);
  const upload = () => {
    const options = {
      kind: kind.value,
      skip_bad_rows: skip.checked,
      source: sourceField.hidden ? "" : source.value.trim(),
      dates: dates.value,
      encoding: encoding.value.trim(),
    };
    return previewAll(exam, [...(files.files ?? [])], options, { place: results, imported: history.reload });
  };
  const uploadForm = form(
    upload,
    kindField,
    sourceField,
    dropZone(files),
    el(
      "div",
      {},
      checkField("Skip rows with mistakes, and import the rest", skip),
      disclosure("Dates in the files", field("Order of day and month", dates)),
      disclosure("Letters come out wrong", field("Encoding, such as windows-1251", encoding)),
    ),
    el("div", { class: "row" }, submitButton("Upload"), example),
  );
  // A preview holds only for the files and settings that it was made with.
  uploadForm.addEventListener("input", clear);
  const lead = "You will see what a file does before anything is stored, and you can take it back later.";
  return [pageHeading("Upload", lead), el("div", { class: "card" }, uploadForm), results, ...history.cards];
}

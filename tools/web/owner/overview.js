// An exam at a glance, and the steps from an empty bank to a class at work.

/** @import {Child} from "../shared/dom.js" */
/** @import {Exam} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { bullets, card, deferred, figures, finePrint, muted, note, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, MODE_NAMES, sentence } from "../shared/format.js";
import { ApiError } from "../shared/http.js";
import { icon } from "../shared/icons.js";
import { notify } from "../shared/notices.js";
import { route } from "../shared/shell.js";
import { blueprintCard } from "./blueprint.js";
import { examVersions } from "./exam-api.js";
import { longDate } from "./new-exam-version.js";

/** @type {Record<string, string>} */
const BASES = {
  prior: "There are no answers or votes to go on yet, so the difficulties are guesses and forecasts are rough.",
  votes: "The difficulties come from community votes alone, and will get better as learners answer.",
  logs: "The difficulties come from learners' answers.",
  "votes and logs": "The difficulties come from community votes and learners' answers.",
  imported: "The difficulties come from a file that you uploaded.",
};

/**
 * @param {string} exam
 * @param {() => unknown} then
 */
export function calibrateButton(exam, then, primary = true) {
  const calibrate = async () => {
    const { items, warnings } = await api.calibrate(exam);
    const done = `Calibrated ${count(items, "question")}: exams and forecasts now use their new difficulties.`;
    notify([done, ...warnings].join("\n"), warnings.length ? "warning" : "good");
    await then();
  };
  return button("Calibrate", calibrate, { class: primary && "primary" });
}

/** @param {Exam} exam */
function calibrationText({ calibration, basis, stale }) {
  if (calibration === null) {
    return "This is called calibrating. It lets ogive pick questions that suit each learner and estimate their chance of passing. Learners can start once it is done.";
  }
  const news = stale
    ? "There are new questions or answers since, so calibrate again to take them in."
    : "Nothing has changed since.";
  return `${BASES[basis ?? ""] ?? ""} Calibration ${calibration} is in use. ${news}`;
}

/**
 * @param {Exam} exam
 * @param {() => unknown} onCalibrated
 */
function steps(exam, onCalibrated) {
  const done = [exam.items > 0, exam.calibration !== null && !exam.stale, exam.learners > 0];
  const next = done.indexOf(false);
  /** @type {(index: number, path: string, label: string) => HTMLElement} */
  const link = (index, path, label) =>
    el("a", { class: index === next ? "button primary" : "button", href: route(exam.exam, path) }, label);
  /** @type {[string, string, Child][]} */
  const contents = [
    ["Add questions", "A spreadsheet or an export from your quiz tool.", link(0, "upload", "Upload files")],
    [
      "Work out how hard each question is",
      calibrationText(exam),
      exam.items > 0 && calibrateButton(exam.exam, onCalibrated, next === 1),
    ],
    ["Bring in learners", "Each gets a personal link, with no account or password.", link(2, "links", "Make links")],
  ];
  const rows = contents.map(([title, text, action], index) => {
    const mark = done[index] ? [icon("check"), el("span", { class: "unseen" }, "Done:")] : String(index + 1);
    const words = el("div", {}, el("h3", {}, title), finePrint(text));
    return el("li", {}, el("span", { class: done[index] ? "step good" : "step" }, mark), words, action);
  });
  return el("ol", { class: "rows steps" }, rows);
}

/**
 * A refusal is lines of prose, and among them a list of the rules that conflict.
 * @param {string} title
 * @param {string} refusal
 */
function refusalNote(title, refusal) {
  const parts = refusal.split(/((?:^ +- .*\n?)+)/m).map((part, index) => {
    const lines = part.split("\n").filter(Boolean);
    return index % 2 === 1
      ? bullets(lines.map((line) => line.replace(/^ +- /, "")))
      : lines.map((line) => el("p", {}, line));
  });
  return note("bad", el("strong", {}, title), ...parts);
}

/**
 * @param {string} exam
 * @param {"mock" | "adaptive"} mode
 */
async function supplyOf(exam, mode) {
  try {
    return { mode, warnings: (await api.preflight(exam, mode)).warnings, refusal: "" };
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) {
      throw error;
    }
    return { mode, warnings: [], refusal: sentence(error) };
  }
}

/** @param {Exam} exam */
async function supplyCard({ exam, calibration }) {
  if (calibration === null) {
    return null;
  }
  const title = "Are there enough questions?";
  const [mock, adaptive] = await Promise.all([supplyOf(exam, "mock"), supplyOf(exam, "adaptive")]);
  if (mock.refusal && mock.refusal === adaptive.refusal) {
    const summary = "No: learners can start neither a mock nor an adaptive exam until this is mended.";
    return card(title, muted(summary), refusalNote("Exams cannot start", mock.refusal));
  }
  const notes = [mock, adaptive].map(({ mode, warnings, refusal }) =>
    refusal
      ? refusalNote(`${MODE_NAMES[mode]}s cannot start`, refusal)
      : warnings.length > 0 && note("warning", el("strong", {}, MODE_NAMES[mode]), bullets(warnings)),
  );
  const shortfall =
    mock.refusal || adaptive.refusal
      ? "Not for every kind of exam."
      : "Exams still run, with what the bank has. More questions would mend this.";
  const summary = notes.some(Boolean) ? shortfall : "Yes: the bank can supply both a mock and an adaptive exam.";
  const kinds =
    "A mock copies the real exam. An adaptive exam picks each question by the answers so far, and stops once the learner's level is clear.";
  return card(title, muted(summary), notes, finePrint(kinds));
}

/** @param {Exam} exam */
const totalsOf = (exam) =>
  figures([
    { label: "Questions", value: exam.items },
    { label: "Community votes", value: exam.votes },
    { label: "Learners", value: exam.learners },
    { label: "Answers", value: exam.responses },
  ]);

/** @param {string} exam */
async function waitingVersionNote(exam) {
  const waiting = (await examVersions(exam)).find((version) => version.applied_at === null);
  return (
    waiting &&
    note(
      "neutral",
      `“${waiting.name}” replaces these settings on ${longDate(waiting.from)}. `,
      el("a", { href: route(exam, "manage") }, "See the versions"),
    )
  );
}

/** @param {Exam} exam */
export function overviewView(exam) {
  const [totals, progress, supply] = [el("div"), el("div"), el("div")];
  // The blueprint's form is never drawn again, since it may be half filled in.
  const showState = (/** @type {Exam} */ state) => {
    fill(totals, totalsOf(state));
    fill(progress, steps(state, afterCalibrating));
    supply.hidden = state.calibration === null;
    fill(supply, deferred(supplyCard(state)));
  };
  const refresh = async () => showState(await api.status(exam.exam));
  const afterCalibrating = async () => {
    await refresh();
    progress.querySelector("button")?.focus();
  };
  showState(exam);
  const realExam = Promise.all([api.outline(exam.exam), waitingVersionNote(exam.exam)]);
  return [
    pageHeading("Overview", exam.exam),
    totals,
    card("From questions to a class", progress),
    deferred(realExam.then(([outline, notice]) => blueprintCard(exam, outline, notice, refresh))),
    supply,
  ];
}

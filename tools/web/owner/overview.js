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
import { redraw, route } from "../shared/shell.js";
import { blueprintCard } from "./blueprint.js";

/** @type {Record<string, string>} */
const BASES = {
  prior: "It rests on no answers yet, so forecasts are rough.",
  votes: "It rests on community votes alone, and will sharpen as learners answer.",
  logs: "It rests on learners' answers.",
  "votes and logs": "It rests on community votes and learners' answers.",
  imported: "It rests on the parameters that you uploaded.",
};

/**
 * @param {string} exam
 * @param {() => void} then
 */
export function calibrateButton(exam, then, primary = true) {
  const calibrate = async () => {
    const { items, warnings } = await api.calibrate(exam);
    notify([`Calibrated ${count(items, "question")}.`, ...warnings].join("\n"), warnings.length ? "warning" : "good");
    then();
  };
  return button("Calibrate", calibrate, { class: primary && "primary" });
}

/** @param {Exam} exam */
function calibrationText({ calibration, basis, stale }) {
  if (calibration === null) {
    return "Works out how hard each question is. Learners can start once this is done.";
  }
  const news = stale ? "The bank or its answers have changed since." : "It is up to date.";
  return `Calibration ${calibration} is in use. ${news} ${BASES[basis ?? ""] ?? ""}`;
}

/** @param {Exam} exam */
function steps(exam) {
  const done = [exam.items > 0, exam.calibration !== null && !exam.stale, exam.learners > 0];
  const next = done.indexOf(false);
  /** @type {(index: number, path: string, label: string) => HTMLElement} */
  const link = (index, path, label) =>
    el("a", { class: index === next ? "button primary" : "button", href: route(exam.exam, path) }, label);
  /** @type {[string, string, Child][]} */
  const contents = [
    ["Add questions", "A spreadsheet or an export from your quiz tool.", link(0, "upload", "Upload files")],
    ["Calibrate", calibrationText(exam), exam.items > 0 && calibrateButton(exam.exam, redraw, next === 1)],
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
  return card(title, muted(summary), notes);
}

/** @param {Exam} exam */
export function overviewView(exam) {
  const supply = el("div", { hidden: exam.calibration === null });
  const checkSupply = () => fill(supply, deferred(supplyCard(exam)));
  checkSupply();
  const totals = figures([
    { label: "Questions", value: exam.items },
    { label: "Community votes", value: exam.votes },
    { label: "Learners", value: exam.learners },
    { label: "Answers", value: exam.responses },
  ]);
  return [
    pageHeading("Overview", exam.exam),
    totals,
    card("From questions to a class", steps(exam)),
    deferred(api.outline(exam.exam).then((outline) => blueprintCard(exam, outline, checkSupply))),
    supply,
  ];
}

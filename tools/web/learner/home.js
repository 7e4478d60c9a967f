// Where a learner starts: open sessions, their readiness, the three modes and their history.

/** @import {Learner, Mode, Outline, SessionOptions, SessionSummary} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, card, deferred, longList, muted, note, pageHeading } from "../shared/blocks.js";
import { button, select } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, dateTime, equating, MODE_NAMES, pointsOf, sentence, sessionName } from "../shared/format.js";
import { ApiError } from "../shared/http.js";
import { icon } from "../shared/icons.js";
import { route, show, showWhole, WHOLE_PAGE } from "../shared/shell.js";
import { limitsInWords } from "./limits.js";
import { describeMode } from "./modes.js";
import { quizLinks } from "./quiz.js";
import { readinessCard } from "./readiness-card.js";
import { discardButton, isFreeToStart } from "./open-exam.js";
import { loadSetWork, setWorkNote } from "./set-work.js";
import { loadStudy, todayCard } from "./today.js";

/**
 * The server names the rules of the blueprint that cannot be met, which only the owner can do anything about.
 * @param {unknown} error
 */
function inLearnersWords(error) {
  const advice = "Please tell your trainer, whose overview page shows the cause.";
  return error instanceof ApiError && error.status === 409 && /\bthe blueprint\b/.test(error.message)
    ? new Error(`This exam cannot be put together from the questions that there are now. ${advice}`)
    : error;
}

/**
 * @param {Learner} learner
 * @param {SessionOptions | {today: true}} options
 */
export async function begin(learner, options, frame = WHOLE_PAGE) {
  if (!(await isFreeToStart(learner, options, frame))) {
    return;
  }
  const { session } = await api.startSession(learner, options).catch((error) => {
    throw inLearnersWords(error);
  });
  frame.go(route("session", session));
}

/** @param {Outline} outline */
function focusPicker({ domains }) {
  const topics = [...new Set(domains.flatMap((entry) => entry.topics))].sort();
  const picker = select([["{}", "My weak spots"]], { "aria-label": "What to practise" });
  for (const [label, choices] of /** @type {const} */ ([
    ["Domains", domains.filter((entry) => entry.domain).map(({ domain }) => ({ domain }))],
    ["Topics", topics.map((topic) => ({ topic }))],
  ])) {
    if (choices.length > 0) {
      const options = choices.map((choice) => el("option", { value: JSON.stringify(choice) }, Object.values(choice)));
      picker.append(el("optgroup", { label }, options));
    }
  }
  picker.hidden = picker.length === 1;
  return picker;
}

/**
 * @param {Outline} outline
 * @param {SessionSummary[]} sessions
 */
function formPicker({ forms, blueprint }, sessions) {
  const picker = select([["{}", "A new mix of questions"]], { "aria-label": "Which mock exam" });
  for (const { form, length } of forms) {
    const sat = sessions.some((session) => session.form === form && session.done && !session.discarded);
    const facts = [length !== blueprint.questions && count(length, "question"), sat && "done"].filter(Boolean);
    const label = facts.length > 0 ? `${form} (${facts.join(", ")})` : form;
    picker.append(el("option", { value: JSON.stringify({ form }) }, label));
  }
  return forms.length > 0 ? picker : undefined;
}

/**
 * @param {Learner} learner
 * @param {Outline} outline
 * @param {SessionSummary[]} sessions
 */
function modeCards(learner, outline, sessions) {
  const focus = focusPicker(outline);
  const forms = formPicker(outline, sessions);
  /** @type {(mode: Mode, picker?: HTMLSelectElement) => HTMLElement} */
  const modeCard = (mode, picker) => {
    const start = () => begin(learner, { mode, ...JSON.parse(picker?.value ?? "{}") });
    const go = button(`Start ${MODE_NAMES[mode].toLowerCase()}`, start);
    const title = el("h2", {}, el("span", { class: "emblem" }, icon(mode)), MODE_NAMES[mode]);
    return el("section", { class: "card mode" }, title, muted(describeMode(mode, outline)), picker, go);
  };
  return el("div", { class: "modes" }, modeCard("adaptive"), modeCard("mock", forms), modeCard("practice", focus));
}

/**
 * Practice of one question is not. A site's <ogive-question> leaves one behind on each page that is only looked at.
 * @param {SessionSummary} session
 */
const isWorthResuming = ({ done, mode, max_length: length }) => !done && !(mode === "practice" && length === 1);

/**
 * @param {Learner} learner
 * @param {SessionSummary} open
 */
function resumeNote(learner, open) {
  const { session, mode, form, answered, seconds_left: seconds } = open;
  const clock = seconds === null ? "" : ` · ${count(Math.ceil(seconds / 60), "minute")} left`;
  const words = el(
    "p",
    {},
    el("strong", {}, `${sessionName({ mode, form })} in progress`),
    `${answered} answered${clock}`,
  );
  const resume = el("a", { class: "button primary", href: route("session", session) }, "Continue");
  return el(
    "li",
    { class: "note accent resume" },
    words,
    el("div", { class: "row end" }, discardButton(learner, open), resume),
  );
}

/** @param {SessionSummary} session */
function historyRow({ session, mode, form, started_at: started, score, limits }) {
  const moved = score && equating(score);
  const details = dateTime(started) + (moved ? ` · counts as ${moved.equated}%` : "");
  const what = el(
    "p",
    {},
    el("strong", {}, sessionName({ mode, form })),
    limits && el("span", { class: "small" }, limitsInWords(limits)),
    el("span", { class: "muted small" }, details),
  );
  const outcome = typeof score?.passed === "boolean" && (score.passed ? badge("good", "Pass") : badge("bad", "Fail"));
  const figure =
    score && (score.withheld > 0 ? "Held back" : pointsOf(score) || `${score.right} of ${score.questions}`);
  const result = figure && el("span", { class: "number" }, figure);
  return el("li", {}, el("a", { href: route("results", session) }, what, outcome, result, icon("next")));
}

/**
 * @param {Learner} learner
 * @param {AbortSignal} signal
 */
export async function showHome(learner, signal) {
  const studying = loadStudy(learner).catch(sentence);
  const [outline, { results: sessions }, setWork] = await Promise.all([
    api.outline(learner.exam),
    api.sessions(learner),
    loadSetWork(learner),
  ]);
  const study = await studying; // Before anything is drawn, so that no button moves.
  signal.throwIfAborted();
  const heading = pageHeading(
    `Hello, ${learner.shownName ?? learner.name}`,
    learner.exam !== "default" && learner.exam,
  );
  if (!outline.calibrated) {
    show(
      heading,
      note("warning", "This exam is still being set up. Your link will work once its owner has calibrated it."),
    );
    return;
  }
  // The Today card resumes its own practice. A mock keeps its note, which shows the time left and can discard it.
  const todays = typeof study === "object" && study.today.next?.mode === "practice" && study.today.next.session;
  const open = sessions.filter((session) => isWorthResuming(session) && session.session !== todays);
  const done = sessions.filter((session) => session.done && !session.discarded);
  await showWhole(
    WHOLE_PAGE,
    signal,
    heading,
    open.length > 0 && longList(open, (session) => resumeNote(learner, session), "stack", 3),
    setWork.length > 0 &&
      longList(
        setWork,
        (work) =>
          setWorkNote(work, Boolean(outline.blueprint.minutes), () =>
            begin(learner, { mode: "mock", form: work.form }),
          ),
        "stack",
        3,
      ),
    typeof study === "string" ? note("bad", study) : todayCard(learner, study, () => begin(learner, { today: true })),
    el(
      "div",
      { class: "readiness-place" },
      deferred(api.readiness(learner).then((now) => readinessCard(learner, now))),
    ),
    modeCards(learner, outline, sessions),
    quizLinks(),
    done.length > 0 && card("Your results", longList(done, historyRow, "rows history", 10)),
  );
}

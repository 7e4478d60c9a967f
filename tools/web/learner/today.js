// The Today card: the day's work, where this pace leads, and after the exam's date, how it went.

/** @import {Learner, PlanChange, Study} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { disclosure, finePrint, focusOn, muted, note } from "../shared/blocks.js";
import { button, field, form } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dayName, forecast, forecastRange, number, utcOffset } from "../shared/format.js";
import { ApiError, isRefusal } from "../shared/http.js";

/** @typedef {(change: PlanChange) => Promise<void>} Save */

/** @type {Partial<Record<Study["advice"], string>>} */
const TONES = { on_track: "good", passed: "good", more_minutes: "warning", later_date: "bad" };

let zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * In the browser's own zone, or by its offset if the server does not know its name.
 * @param {Learner} learner
 */
export async function loadStudy(learner) {
  try {
    return await api.study(learner, zone);
  } catch (error) {
    if (!isRefusal(error)) {
      throw error;
    }
    zone = utcOffset();
    return api.study(learner, zone);
  }
}

/** @param {Study} study */
function countdown({ exam_date: date, days_left: days }) {
  if (date === null || !days) {
    return null;
  }
  return muted(
    days < 0 ? `Your exam was on ${dayName(date)}` : `${count(days, "day")} to your exam on ${dayName(date)}`,
  );
}

/**
 * @param {Study} study
 * @param {() => Promise<void>} start
 */
function daysWork({ today, advice }, start) {
  const label = `${today.answered} of ${today.questions} done`;
  const begun = today.answered > 0 || Boolean(today.next?.session);
  if (today.done) {
    return note("good", today.text, advice === "exam_day" ? "" : " Come back tomorrow.");
  }
  return el(
    "div",
    { class: "stack" },
    el("p", {}, begun && el("strong", {}, `${label}. `), today.text),
    begun && el("progress", { value: today.answered, max: today.questions, "aria-label": label }),
    button(`${begun ? "Go on with" : "Start"} today's work`, start, { class: "primary" }),
  );
}

/** @param {Study} study */
function outlook(study) {
  const { pass_probability_on_date: chance, advice } = study;
  if (chance === null || advice === "too_early") {
    return advice === "passed" ? note("good", study.advice_text) : muted(study.advice_text);
  }
  const range = forecastRange({
    answers: study.seen,
    expected_score: chance,
    score_low: study.pass_probability_on_date_low ?? chance,
    score_high: study.pass_probability_on_date_high ?? chance,
  });
  const pace = advice === "exam_day" ? "" : `, at ${count(study.minutes, "minute")} a day`;
  const words = el("span", {}, ` chance on exam day${pace} `, el("span", { class: "number" }, `(likely ${range})`));
  const figure = el("p", { class: "projection" }, el("strong", {}, forecast(chance)), words);
  return el("div", { class: `note ${TONES[advice] ?? "accent"}` }, figure, el("p", {}, study.advice_text));
}

/**
 * @param {Study} study
 * @param {Save} save
 */
function planForm(study, save) {
  const ahead = (study.days_left ?? -1) >= 0 && study.advice !== "failed" && study.advice !== "passed";
  const date = el("input", { type: "date", min: study.today.date, value: ahead && study.exam_date });
  const minutes = el("input", { type: "number", min: 1, max: 720, required: true, value: study.minutes });
  // An empty box clears a coming date, but not one that is still to be asked about.
  const send = () => save({ exam_date: date.value || (ahead ? "none" : undefined), minutes: minutes.valueAsNumber });
  const fields = el("div", { class: "plan-fields" }, field("Exam date", date), field("Minutes a day", minutes));
  return form(send, fields, el("button", { type: "submit" }, "Save plan"));
}

/**
 * @param {Study} study
 * @param {Save} save
 */
function outcomeButtons(study, save) {
  const said = study.advice === "ask_outcome" || study.advice === "exam_day" ? "" : study.advice;
  return [
    said !== "passed" && button("I passed", () => save({ outcome: "passed" })),
    said !== "failed" && button("I did not pass", () => save({ outcome: "failed" })),
  ];
}

/**
 * @param {Study} study
 * @param {Save} save
 */
function outcomeQuestion(study, save) {
  const plan = planForm(study, save);
  plan.hidden = true;
  const moved = button("It was moved", () => {
    plan.hidden = false;
    plan.querySelector("input")?.focus();
  });
  return [
    el("h3", {}, study.advice_text),
    el("div", { class: "row" }, outcomeButtons(study, save), moved),
    finePrint("Your trainer can see your answer. It helps to make the forecasts better."),
    plan,
  ];
}

/** @param {Study} study */
function countsTable({ domains }) {
  const headings = ["Domain", "Seen", "Missed", "Due"].map((name) => el("th", { scope: "col" }, name));
  const rows = domains.map(({ domain, seen, unseen, missed, due }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, domain ?? (domains.length > 1 ? "Other questions" : "All questions")),
      [`${number(seen)} of ${number(seen + unseen)}`, number(missed), number(due)].map((text) => el("td", {}, text)),
    ),
  );
  return el("table", { class: "counts" }, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows));
}

/**
 * @param {Study} study
 * @param {Save} save
 */
function planSection(study, save) {
  const plan = planForm(study, save);
  const mayTell = study.self_reported || study.advice === "exam_day";
  return [
    study.advice === "no_date" || study.advice === "failed" ? plan : disclosure("Change date or minutes", plan),
    mayTell &&
      disclosure(
        study.self_reported ? "Correct your result" : "Say how it went",
        el("div", { class: "row" }, outcomeButtons(study, save)),
      ),
  ];
}

/**
 * @param {Learner} learner
 * @param {Study} first
 * @param {() => Promise<void>} begin Opens the next part of today's work.
 */
export function todayCard(learner, first, begin) {
  const card = el("section", { class: "card today" });
  const title = el("h2", {}, "Today");
  const refresh = async () => {
    draw(await loadStudy(learner));
    focusOn(title);
  };
  /** @type {Save} */
  const save = async (change) => {
    await api.planStudy(learner, { ...change, time_zone: zone });
    await refresh();
  };
  const start = async () => {
    if (first.time_zone !== zone) {
      await api.planStudy(learner, { time_zone: zone });
    }
    await begin().catch(async (error) => {
      if (error instanceof ApiError && error.status === 409) {
        await refresh(); // The work may have been done on another device.
      }
      throw error;
    });
  };
  /** @param {Study} study */
  function draw(study) {
    const asks = study.advice === "ask_outcome";
    const works = !asks && study.advice !== "passed";
    const now = asks ? outcomeQuestion(study, save) : [works && daysWork(study, start), outlook(study)];
    const rest = [study.seen > 0 && countsTable(study), ...(asks ? [] : planSection(study, save))];
    const parts = [now, rest].map((part) => part.some(Boolean) && el("div", { class: "stack" }, part));
    fill(card, el("div", { class: "today-heading" }, title, countdown(study)), parts);
  }
  draw(first);
  return card;
}

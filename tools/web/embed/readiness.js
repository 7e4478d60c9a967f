// <ogive-readiness>: a badge, or with `details` the learner's readiness card. It follows the page's other elements.

/** @import {Readiness} from "../shared/types.js" */
/** @import {View} from "./main.js" */
import { readinessCard, ring } from "../learner/readiness-card.js";
import * as api from "../shared/api.js";
import { finePrint } from "../shared/blocks.js";
import { el } from "../shared/dom.js";
import { count, forecast, passMark, VERDICTS } from "../shared/format.js";
import { route } from "../shared/shell.js";
import { progress } from "./frame.js";
import { knownLearner } from "./visitors.js";

/** @param {Readiness} readiness */
function chanceInWords(readiness) {
  const mark = `${readiness.pass_mark_assumed ? "an assumed" : "a"} pass mark of ${passMark(readiness)}`;
  return `${forecast(readiness.pass_probability)} chance of passing, with ${mark}`;
}

/** @param {Readiness | null} readiness Null for a visitor who has answered nothing. */
function readinessBadge(readiness) {
  const verdict = readiness?.verdict ?? "too_early";
  const { name, tone } = VERDICTS[verdict];
  const given = readiness ? readiness.answers + readiness.too_fast : 0;
  const hasty = readiness?.too_fast ? `, of which ${readiness.too_fast} came too fast to count` : "";
  const soFar = given > 0 ? ` You have given ${count(given, "answer")}${hasty}.` : "";
  const detail =
    readiness && verdict !== "too_early"
      ? chanceInWords(readiness)
      : `Answer ${soFar ? "more" : "some"} questions to see your chance of passing.${soFar}`;
  return el(
    "div",
    { class: `standing ${tone}` },
    el("div", { class: "gauge" }, ring(readiness ?? { verdict, pass_probability: 0 })),
    el("div", {}, el("p", {}, "Readiness: ", el("strong", {}, name)), finePrint(detail)),
  );
}

/** @type {View} */
export async function readinessView(frame, settings, _address, signal) {
  progress.addEventListener("finished", () => frame.go(route()), { signal });
  const learner = await knownLearner(settings);
  const readiness = learner && (await api.readiness(learner));
  signal.throwIfAborted();
  frame.show(
    learner && readiness && settings.details !== undefined
      ? el("div", { class: "readiness-place" }, readinessCard(learner, readiness))
      : readinessBadge(readiness),
  );
}

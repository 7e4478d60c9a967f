// A learner's forecast in brief. The full report has the rest.

/** @import {DomainStanding, Learner, Readiness, ScoreRange, Verdict} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, card, finePrint, muted } from "../shared/blocks.js";
import { el, svg } from "../shared/dom.js";
import { count, forecast, forecastRange, passMark, scaleName, VERDICTS } from "../shared/format.js";

/** @type {Record<Verdict, string>} */
const ADVICE = {
  ready: "You would most likely pass if you sat the exam today.",
  borderline: "It could go either way. Work on your weakest domains before you book.",
  not_yet: "Study more before you sit the exam, starting with your weakest domains.",
  too_early: "A forecast takes more answers, across the domains. An adaptive exam is the quickest way.",
};

/** @type {Record<DomainStanding["standing"], string>} As in the report. */
const TONES = { strong: "good", on_track: "good", close: "warning", weak: "bad", untested: "neutral" };

/** @param {Pick<Readiness, "verdict" | "pass_probability">} readiness */
export function ring({ verdict, pass_probability: probability }) {
  const circle = { cx: 50, cy: 50, r: 44, pathLength: 1 };
  const arc =
    verdict !== "too_early" && svg("circle", { ...circle, class: "arc", "stroke-dasharray": `${probability} 1` });
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("circle", circle), arc);
}

/** @param {Readiness} readiness */
function gauge(readiness) {
  const chance = readiness.verdict === "too_early" ? "?" : forecast(readiness.pass_probability);
  return el("div", { class: "gauge" }, ring(readiness), el("p", {}, el("strong", {}, chance), " chance of passing"));
}

/** @param {Readiness} readiness */
function scaledEstimate({ verdict, scale, scaled_score: score, scaled_low: low, scaled_high: high }) {
  const estimate = el("strong", {}, `Estimated score: ${score}`);
  return scale && verdict !== "too_early" && el("p", {}, estimate, ` (${low} to ${high}) on ${scaleName(scale)}.`);
}

/** @param {Readiness} readiness */
function assumptions(readiness) {
  const mark = passMark(readiness);
  const parts = [
    `Likely score: ${forecastRange(readiness)}, against ${readiness.pass_mark_assumed ? "an assumed" : "a"} pass mark`,
    `of ${mark} on ${count(readiness.questions, "question")}. Based on ${count(readiness.answers, "answer")}.`,
    /logs|imported/.test(readiness.basis) ? "" : "How hard the questions are is still a first estimate.",
    readiness.real_results > 0 ? `It allows for ${count(readiness.real_results, "result")} on the real exam.` : "",
  ];
  return [...(readiness.verdict === "too_early" ? [] : parts), ...readiness.caveats].filter(Boolean).join(" ");
}

/**
 * From a site's page the report opens in a tab of its own, which has no token yet.
 * @param {Learner} learner
 */
function reportLink({ exam, name, token, guest }) {
  const href = api.reportAddress({ kind: "learner", exam, learner: name }, token ? "visitor" : "learner");
  const attributes = token ? { href: `${href}#token=${token}`, target: "_blank", rel: "noopener" } : { href };
  return !guest && el("a", { class: "button", ...attributes }, "Full report and study plan");
}

/**
 * @param {Learner} learner
 * @param {Readiness} readiness
 */
export function readinessCard(learner, readiness) {
  const { name, tone } = VERDICTS[readiness.verdict];
  const basis = assumptions(readiness);
  const words = el(
    "div",
    { class: "verdict" },
    el("p", { class: "eyebrow" }, "Readiness today"),
    el("h2", {}, name),
    el("p", {}, ADVICE[readiness.verdict]),
  );
  const details = el(
    "div",
    { class: "stack" },
    scaledEstimate(readiness),
    basis && finePrint(basis),
    readiness.answers + readiness.too_fast > 0 && reportLink(learner),
  );
  return el("section", { class: `card readiness ${tone}` }, gauge(readiness), words, details.firstChild && details);
}

/**
 * The likely score as a dot within its range, and the pass mark as a line.
 * @param {ScoreRange} score
 * @param {number} mark
 */
function rangeBar({ expected_score: score, score_low: low, score_high: high }, mark) {
  const at = (/** @type {number} */ share) => `${share * 100}%`;
  return svg(
    "svg",
    { class: "range", "aria-hidden": "true" },
    svg("rect", { y: 5, width: "100%", height: 8, rx: 4 }),
    svg("rect", { class: "likely", x: at(low), y: 5, width: at(high - low), height: 8, rx: 4 }),
    svg("line", { x1: at(mark), x2: at(mark), y1: 0, y2: 18 }),
    svg("circle", { cx: at(score), cy: 9, r: 6 }),
  );
}

/**
 * @param {Readiness} readiness
 * @param {(domain: string) => HTMLElement | false} action What the learner can do about a domain.
 */
export function domainsCard(readiness, action) {
  const mark = (readiness.pass_mark_low + readiness.pass_mark_high) / 2;
  const weakestFirst = readiness.domains
    .map((domain, index) => {
      const { standing, label, accuracy, accuracy_low: low, accuracy_high: high } = readiness.standings[index];
      return { ...domain, expected_score: accuracy, score_low: low, score_high: high, tone: TONES[standing], label };
    })
    .filter(({ weight, answers }) => weight > 0 || answers > 0)
    .sort((one, other) => one.expected_score - other.expected_score);
  const rows = weakestFirst.map(({ tone, label, ...score }) => {
    const range = `${forecast(score.expected_score)} (${forecastRange(score)})`;
    const tested = score.answers > 0;
    const name = el("span", {}, score.domain ?? "Questions without a domain");
    const line = el("p", {}, name, tested && el("span", { class: "muted small" }, range), badge(tone, label));
    return el(
      "li",
      { class: tone },
      el("div", {}, line, tested && rangeBar(score, mark)),
      score.domain && action(score.domain),
    );
  });
  const lead = muted(
    "The share that you would get right today and its range, weakest first. The upright line is the pass mark.",
  );
  return card("By domain", lead, el("ul", { class: "rows domains" }, rows));
}

// Numbers, times and names, as people read them.

/** @import {Score, ScoreRange, VendorScale, Verdict} from "./types.js" */

/** @type {Record<string, string>} */
export const MODE_NAMES = { adaptive: "Adaptive exam", mock: "Mock exam", practice: "Practice" };

/** @param {{mode: string, form: string | null}} session */
export const sessionName = ({ mode, form }) => form ?? MODE_NAMES[mode];

/** @type {Record<Verdict, {name: string, tone: string}>} */
export const VERDICTS = {
  ready: { name: "Ready", tone: "good" },
  borderline: { name: "Borderline", tone: "warning" },
  not_yet: { name: "Not yet", tone: "bad" },
  too_early: { name: "Too early to tell", tone: "neutral" },
};

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @type {(value: number, noun: string) => string} */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/**
 * To these decimals, or as many more as keep it on its own side of the mark: 69.6 and not 70, against 70.
 * @param {number} value
 * @param {number} mark
 * @param {number} decimals
 * @returns {number}
 */
function roundedBeside(value, mark, decimals) {
  const reaches = (/** @type {number} */ figure) => figure >= mark - 1e-9;
  const rounded = Math.round(value * 10 ** decimals) / 10 ** decimals;
  return reaches(rounded) === reaches(value) || decimals >= 6 ? rounded : roundedBeside(value, mark, decimals + 1);
}

/**
 * In percent.
 * @param {Score} score
 */
export const shareOf = ({ points, max_points: most, pass_mark: mark }, decimals = 0) =>
  roundedBeside((100 * points) / most, 100 * (mark ?? 1), decimals);

/** @param {{pass_mark_low: number, pass_mark_high: number}} rule */
export const passMark = ({ pass_mark_low: low, pass_mark_high: high }) =>
  `${[...new Set([low, high])].map((mark) => Number((100 * mark).toPrecision(4))).join("–")}%`;

/**
 * Such as "7 of 9 points", or empty where the count right says the same.
 * @param {Score} score
 */
export function pointsOf({ right, questions, points, max_points: most, pass_mark: mark }) {
  const [earned, all] = [roundedBeside(points, most * (mark ?? 0), 2), roundedBeside(most, 0, 2)];
  const written = (/** @type {number} */ value) => value.toLocaleString("en", { maximumFractionDigits: 6 });
  return points === right && most === questions ? "" : `${written(earned)} of ${written(all)} points`;
}

/**
 * A score on a form and what it counts as, in percent, or null unless equating moves it. A fail is rounded down, so
 * that it never shows as the pass mark.
 * @param {Score} score
 */
export function equating(score) {
  const { points, max_points: most, equated_share: share, passed, pass_mark: mark } = score;
  if (share === undefined || share === points / most) {
    return null;
  }
  const raw = shareOf(score, 1);
  const equated = passed ? roundedBeside(100 * share, 100 * (mark ?? 0), 1) : Math.floor(1000 * share + 1e-6) / 10;
  return equated === raw ? null : { raw, equated };
}

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @type {(low: number, high: number) => string} */
const percentRange = (low, high) =>
  percent(low) === percent(high) ? percent(low) : `${Math.round(low * 100)}–${percent(high)}`;

/**
 * A forecast is never certain, so it never reads 0% or 100%, here as in the reports.
 * @param {number} share
 */
const hedged = (share) => Math.min(Math.max(share, 0.01), 0.99);

/** @param {number} share */
export const forecast = (share) => percent(hedged(share));

/** @param {ScoreRange} score */
export const forecastRange = (score) => percentRange(hedged(score.score_low), hedged(score.score_high));

/** @param {VendorScale} scale */
export const scaleName = ({ min, max, pass }) => `the exam's scale of ${min} to ${max}, where ${pass} passes`;

/** @param {number} seconds */
export function clockTime(seconds) {
  const twoDigits = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** @param {string} time In ISO 8601. */
export const dateTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} date As 2026-04-18. */
export const dayName = (date) => new Date(date).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** The browser's, such as +05:30. */
export function utcOffset() {
  const minutes = -new Date().getTimezoneOffset();
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}

/** @param {string[]} labels */
export const labelList = (labels) => new Intl.ListFormat("en-GB").format(labels);

/**
 * An error's message with a capital letter and a full stop, which the server's lack.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  const startsWithWord = /^[a-z]+ /.test(text); // And not with a file's name, whose case matters.
  return (startsWithWord ? text[0].toUpperCase() + text.slice(1) : text) + (/[.?!]$|\n/.test(text) ? "" : ".");
}

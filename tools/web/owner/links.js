// Making learners' links.

/** @import {Exam} from "../shared/types.js" */
/** @import {Holders} from "./learners-api.js" */
import * as api from "../shared/api.js";
import { card, deferred, focusOn, note, pageHeading } from "../shared/blocks.js";
import { button, checkField, field, form, select, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { notify, notifyError } from "../shared/notices.js";
import { givenLinksCard } from "./given-links.js";
import { guestsCard } from "./guests.js";
import { listLearners, makeLinks } from "./learners-api.js";
import { whoIsMeant } from "./namesakes.js";
import { keepNewLinks, newLinksCard } from "./new-links.js";

const MOST_AT_ONCE = 5000;

/**
 * A spreadsheet puts a cell in quotes if it holds a line break, and that is still one name.
 * @param {string} pasted
 */
function namesIn(pasted) {
  const unwrapped = pasted.replace(/^"((?:[^"]|"")*\n(?:[^"]|"")*)"$/gm, (_, cell) =>
    cell.replaceAll("\n", " ").replaceAll('""', '"'),
  );
  return unwrapped
    .split("\n")
    .map((name) => name.replace(/[\s\u0085]+/g, " ").trim())
    .filter(Boolean);
}

/** @param {string[]} others */
function otherExamsChoice(others) {
  const boxes = others.map((exam) => ({ exam, box: el("input", { type: "checkbox" }) }));
  const chosen = () => boxes.filter(({ box }) => box.checked).map(({ exam }) => exam);
  const same = el("input", { type: "checkbox" });
  const sameLine = el("div", { hidden: true }, checkField("Learners there with the same id are the same people", same));
  const element = el(
    "fieldset",
    { class: "other-exams", onchange: () => (sameLine.hidden = chosen().length === 0) },
    el("legend", {}, "The same link also opens (optional)"),
    boxes.map(({ exam, box }) => checkField(exam, box)),
    sameLine,
  );
  return { element, terms: () => ({ other_exams: chosen(), same_learners: same.checked }) };
}

/** @param {Exam} exam */
export function linksView({ exam, calibration, learners: learnerCount }) {
  const names = el("textarea", { rows: 5, required: true, spellcheck: "false" });
  const group = el("input");
  const days = select([
    ["", "Never"],
    ["7", "In a week"],
    ["30", "In 30 days"],
    ["90", "In 90 days"],
    ["365", "In a year"],
  ]);
  const [fresh, examsPlace] = [el("div"), el("div", { hidden: true })];
  const showFresh = () => {
    const made = newLinksCard(exam, showFresh);
    fresh.hidden = !made;
    fill(fresh, made);
  };
  const parts = api.exams().then(({ results }) => {
    const others = results.map((one) => one.exam).filter((other) => other !== exam);
    const choice = otherExamsChoice(others);
    examsPlace.hidden = others.length === 0;
    fill(examsPlace, choice.element);
    return { choice, given: givenLinksCard(exam, others, showFresh) };
  });

  const issue = async (/** @type {Holders} */ { learners = [], names: added = [] }, inGroup = "") => {
    const { choice, given } = await parts;
    const { results } = await makeLinks(exam, {
      learners: learners.length > 0 ? learners : undefined,
      names: added.length > 0 ? added : undefined,
      group: inGroup || undefined,
      days: Number(days.value) || undefined,
      ...choice.terms(),
    });
    keepNewLinks(exam, results, learnerCount > 0 ? learners.length : results.length);
    showFresh();
    focusOn(fresh);
    given.reload().catch(notifyError);
  };
  const make = async () => {
    const typed = namesIn(names.value);
    if (typed.length === 0 || typed.length > MOST_AT_ONCE) {
      throw new Error("Give between 1 and 5,000 names.");
    }
    const holders = await whoIsMeant(exam, typed, group.value.trim());
    if (holders && holders.learners.length + holders.names.length > 0) {
      await issue(holders, group.value.trim());
      names.value = "";
    }
  };
  const makeForTheRest = async () => {
    const { results, total } = await listLearners(exam, { without_link: true, limit: MOST_AT_ONCE });
    if (total === 0) {
      notify("Everyone has a link.");
      return;
    }
    await issue({ learners: results.map(({ learner }) => learner) });
    if (total > results.length) {
      notify("These are the first 5,000. Press the button again for the next.", "warning");
    }
  };

  const hint =
    "One on each line; you can paste a column from a spreadsheet. You are asked about any name already in use.";
  const settings = el(
    "div",
    { class: "columns" },
    field("Class or group (optional)", group),
    field("Links expire", days),
  );
  const forTheRest = learnerCount > 0 && button("Make links for all who have none", makeForTheRest);
  const buttons = el("div", { class: "row" }, submitButton("Make links"), forTheRest);
  showFresh();
  return [
    pageHeading("Links", "A link lets one learner in, to their own sessions and reports alone."),
    calibration === null && note("warning", "Learners cannot start until you have uploaded questions and calibrated."),
    card("Make links", form(make, field("Learners' names", names, hint), settings, examsPlace, buttons)),
    fresh,
    deferred(parts.then(({ given }) => given.element)),
    deferred(guestsCard(exam)),
  ];
}

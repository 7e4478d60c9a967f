// Building a quiz, and the study plan, each line of which starts its practice.

/** @import {Learner, Outline, QuizCounts, QuizOptions, Suggestion} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { card, deferred, disclosure, finePrint, linkButton, muted, pageHeading } from "../shared/blocks.js";
import { button, checkField, field, form, submitButton } from "../shared/controls.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { count, number } from "../shared/format.js";
import { notify, notifyError } from "../shared/notices.js";
import { route, show } from "../shared/shell.js";
import { SOURCE_NAMES } from "./limits.js";

const LONGEST_QUIZ = 200;
const USUAL_LENGTH = 10;
const USUAL_MINUTES_EACH = 1.5;
const PLAN_KINDS = { domain: "Domain", topic: "Topic", item: "Question" };

/**
 * @param {Learner} learner
 * @param {QuizOptions} options
 * @returns {Promise<string>} Its address.
 */
async function openQuiz(learner, options) {
  const { session, warnings } = await api.startSession(learner, { mode: "practice", ...options });
  if (warnings.length > 0) {
    notify(warnings.join(" "), "warning");
  }
  return route("session", session);
}

/** @type {(learner: Learner, options: QuizOptions) => Promise<void>} */
export const startQuiz = async (learner, options) => location.assign(await openQuiz(learner, options));

/** @type {(kind: string, name: string) => QuizOptions} */
const limitedTo = (kind, name) => ({ [`${kind}s`]: [name] });

/**
 * For the links in the report. The session takes this address's place, so that Back starts no second one.
 * @param {Learner} learner
 * @param {string[]} line Its kind and name.
 * @param {AbortSignal} signal
 */
export async function practisePlanLine(learner, [kind, name = ""], signal) {
  if (!Object.hasOwn(PLAN_KINDS, kind)) {
    throw new Error("This address names nothing to practise.");
  }
  const address = await openQuiz(learner, limitedTo(kind, name));
  signal.throwIfAborted();
  location.replace(address);
}

/** @param {Learner} learner */
async function planCard(learner) {
  const { results } = await api.suggestions(learner);
  const row = (/** @type {Suggestion} */ { kind, name, title, detail }) => {
    const about = finePrint([PLAN_KINDS[kind], detail].filter(Boolean).join(" · "));
    const start = () => startQuiz(learner, limitedTo(kind, name));
    const words = el("div", {}, el("p", { dir: "auto" }, title), about);
    return el("li", {}, words, button("Practise", start, { "aria-label": `Practise ${title}` }));
  };
  const lead = muted("The domains and topics that would add most to your score, then questions within your reach.");
  return (
    results.length > 0 && card("What to study next", lead, el("ul", { class: "rows plan-lines" }, results.map(row)))
  );
}

/** @type {(legend: string, names: string[]) => {element: HTMLElement, picked: () => string[]}} */
function tickList(legend, names) {
  const boxes = names.map((value) => el("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => checkField(box.value, box));
  return {
    element: el("fieldset", {}, el("legend", {}, legend), el("div", { class: "ticks" }, labels)),
    picked: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

function sourcePicker() {
  const name = uniqueId();
  const sources = /** @type {[keyof QuizCounts, string][]} */ (Object.entries(SOURCE_NAMES)).map(([source, words]) => {
    const input = el("input", { type: "radio", name, checked: source === "all" });
    const tally = el("span", { class: "number muted" });
    return { source, input, tally, label: el("label", { class: "check" }, input, words, " ", tally) };
  });
  const labels = sources.map(({ label }) => label);
  return {
    element: el("fieldset", { class: "sources" }, el("legend", {}, "Questions"), labels),
    picked: () => sources.find(({ input }) => input.checked)?.source ?? "all",
    /** @param {QuizCounts} counts */
    showCounts: (counts) => sources.forEach(({ source, tally }) => fill(tally, number(counts[source]))),
  };
}

/** @type {(matching: number, asked: number) => string} */
function matchSentence(matching, asked) {
  if (matching === 0) {
    return "No question matches. Choose other questions, or untick a domain or topic.";
  }
  const found = `${count(matching, "question")} ${matching === 1 ? "matches" : "match"}`;
  return matching < asked ? `Only ${found}, so the quiz will be shorter than ${number(asked)}.` : `${found}.`;
}

/**
 * @param {Learner} learner
 * @param {Outline} outline
 * @param {QuizCounts} counts Without domains or topics.
 */
function quizForm(learner, { domains: outlined, blueprint }, counts) {
  const domainNames = outlined.flatMap(({ domain }) => (domain ? [domain] : []));
  const topicNames = [...new Set(outlined.flatMap((entry) => entry.topics))].sort();
  const source = sourcePicker();
  const domains = tickList("Domains (all, if none is ticked)", domainNames);
  const topics = tickList("Topics (all, if none is ticked)", topicNames);
  const length = el("input", { type: "number", required: true, min: 1, max: LONGEST_QUIZ, value: USUAL_LENGTH });
  const timed = el("input", { type: "checkbox" });
  const minutes = el("input", { type: "number", required: true, min: 1, max: 1440 });
  const clock = field("Minutes", minutes, "The clock also runs while you read the explanations.");
  const status = el("p", { role: "status" });
  const pace = blueprint.minutes && blueprint.questions ? blueprint.minutes / blueprint.questions : USUAL_MINUTES_EACH;
  const focus = () => ({ domains: domains.picked(), topics: topics.picked() });
  let minutesChosen = false;

  const update = () => {
    const [matching, asked] = [counts[source.picked()], Number(length.value)];
    source.showCounts(counts);
    fill(status, matchSentence(matching, asked));
    clock.hidden = minutes.disabled = !timed.checked;
    if (!minutesChosen) {
      minutes.value = String(Math.max(1, Math.ceil(pace * Math.min(matching, asked))));
    }
  };
  const recount = async () => {
    const asked = focus();
    const reply = await api.quizCounts(learner, asked);
    if (JSON.stringify(asked) === JSON.stringify(focus())) {
      counts = reply;
      update();
    }
  };
  const start = async () => {
    await recount();
    const only = source.picked();
    // The form has already said if that is fewer than were asked for.
    const size = Math.min(length.valueAsNumber, counts[only] || LONGEST_QUIZ);
    return startQuiz(learner, { only, ...focus(), length: size, minutes: timed.checked ? minutes.valueAsNumber : 0 });
  };
  minutes.addEventListener("input", () => (minutesChosen = true));
  [domains, topics].forEach(({ element }) => element.addEventListener("change", () => recount().catch(notifyError)));
  const element = form(
    start,
    source.element,
    domainNames.length > 1 && domains.element,
    topicNames.length > 0 && disclosure("Choose topics", topics.element),
    field("Number of questions", length),
    checkField("Timed", timed),
    clock,
    status,
    submitButton("Start quiz"),
    finePrint("The counts leave out questions that are kept fresh for your mocks or are in an unfinished exam."),
  );
  element.addEventListener("input", update);
  update();
  return el("div", { class: "card" }, element);
}

/** The way to these pages from the start. */
export function quizLinks() {
  return card(
    "Your own way",
    muted("Practise what you missed, bookmarked or have not seen, or look up a question that you have met."),
    el(
      "div",
      { class: "row" },
      linkButton(route("quiz"), "Build a quiz"),
      linkButton(route("questions"), "Search your questions"),
    ),
  );
}

/**
 * @param {Learner} learner
 * @param {AbortSignal} signal
 */
export async function showQuiz(learner, signal) {
  const [outline, counts] = await Promise.all([
    api.outline(learner.exam),
    api.quizCounts(learner, { domains: [], topics: [] }),
  ]);
  signal.throwIfAborted();
  const heading = pageHeading("Build a quiz", null, linkButton(route(), "Back to start"));
  show(el("div", { class: "stack narrow" }, heading, quizForm(learner, outline, counts), deferred(planCard(learner))));
}

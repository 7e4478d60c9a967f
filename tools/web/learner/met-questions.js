// The search of the questions that a learner has met, and one of them opened.

/** @import {Learner, MetQuestion} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, finePrint, linkButton, pageHeading } from "../shared/blocks.js";
import { button, checkField, field, form } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { notifyError } from "../shared/notices.js";
import { route, show } from "../shared/shell.js";
import { PassagePane } from "./case-study.js";
import { markedQuestion, outcomeBadges } from "./marked-question.js";
import { startQuiz } from "./quiz.js";

const PAGE_LENGTH = 25;
const PAUSE_MS = 250;

/** Kept for the way back from a question. */
let search = { words: "", missed: false, bookmarked: false };

/** @param {MetQuestion} met */
function metRow({ item, stem, domain, note, missed, bookmarked }) {
  const marks = [missed && badge("bad", "Missed"), bookmarked && badge("accent", "Bookmarked")];
  const words = el(
    "div",
    {},
    el("p", { dir: "auto" }, stem || item),
    note && el("p", { class: "own-note small", dir: "auto" }, icon("note"), el("span", {}, note)),
    el("div", { class: "row" }, marks, domain && finePrint(domain)),
  );
  return el("li", {}, el("a", { href: route("questions", item) }, words, icon("next")));
}

/**
 * @param {Learner} learner
 * @param {AbortSignal} signal
 */
export async function showMetQuestions(learner, signal) {
  const words = el("input", { type: "search", value: search.words, maxlength: 200, dir: "auto" });
  const missed = el("input", { type: "checkbox", checked: search.missed });
  const bookmarked = el("input", { type: "checkbox", checked: search.bookmarked });
  const status = el("p", { class: "muted", role: "status" });
  const list = el("ul", { class: "rows met-questions" });
  const more = button("Show more", async () => (await load(list.children.length))?.querySelector("a")?.focus());
  const load = async (/** @type {number} */ offset) => {
    const asked = search;
    const { results, total } = await api.metQuestions(learner, { ...asked, offset, limit: PAGE_LENGTH });
    if (asked !== search) {
      return undefined;
    }
    const rows = results.map(metRow);
    list.replaceChildren(...[...list.children].slice(0, offset), ...rows);
    more.hidden = list.children.length >= total;
    const none = Object.values(asked).some(Boolean)
      ? "None of the questions that you have met matches."
      : "Questions appear here once you have answered them and seen their key.";
    fill(status, total > 0 ? count(total, "question") : none);
    return rows[0];
  };
  let pause = 0;
  const find = () => {
    clearTimeout(pause);
    search = { words: words.value, missed: missed.checked, bookmarked: bookmarked.checked };
    return load(0).catch(notifyError);
  };
  words.addEventListener("input", () => {
    clearTimeout(pause);
    pause = window.setTimeout(find, PAUSE_MS);
  });
  [missed, bookmarked].forEach((box) => box.addEventListener("change", find));
  const filters = el("div", { class: "ticks" }, checkField("Missed", missed), checkField("Bookmarked", bookmarked));
  const controls = form(find, field("Words in the question or your note", words), filters);
  await load(0);
  signal.throwIfAborted();
  show(
    el(
      "div",
      { class: "stack narrow" },
      pageHeading("Your questions", null, linkButton(route(), "Back to start")),
      el("div", { class: "card stack met-search" }, controls, status, list, more),
    ),
  );
}

/**
 * @param {Learner} learner
 * @param {string} item
 * @param {AbortSignal} signal
 */
export async function showMetQuestion(learner, item, signal) {
  const { question, retired, answers } = await api.metQuestion(learner, item);
  signal.throwIfAborted();
  const lead = [question.domain, answers > 1 && `Your latest of ${answers} answers`].filter(Boolean).join(" · ");
  const practise =
    !retired && button("Practise this", () => startQuiz(learner, { items: [item] }), { class: "primary" });
  const marked = el("div", { class: "card" }, outcomeBadges(question), markedQuestion(learner, question));
  const { passage } = question;
  show(
    el(
      "div",
      { class: "stack narrow" },
      pageHeading(`Question ${item}`, lead, linkButton(route("questions"), "Back to search"), practise),
      passage?.text ? el("div", { class: "case-study" }, new PassagePane(passage, "h2").element, marked) : marked,
    ),
  );
}

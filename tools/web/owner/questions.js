// The whole bank: find any question, open it in the editor, or change many at once.

/** @import {Exam, Item, ItemFilters} from "../shared/types.js" */
/** @import {Filter, Wanted} from "./paged-list.js" */
import * as api from "../shared/api.js";
import { deferred, finePrint, linkButton, note, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, labelList, percent } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { excerpt } from "../shared/rich-text.js";
import { route } from "../shared/shell.js";
import { BulkBar } from "./bulk-bar.js";
import { findItems, itemFilters } from "./catalogue-api.js";
import { csvButton } from "./csv.js";
import { itemDetails, statusBadge } from "./item.js";
import { pagedList } from "./paged-list.js";
import { acceptedWords } from "./parts.js";

/** An empty value would mean "All", and the server ignores spaces around a name. */
const NO_DOMAIN = " ";

/** @type {Map<string, Wanted>} Each exam's latest search, to come back to from the editor. */
const searches = new Map();

/**
 * @param {ItemFilters} choices
 * @returns {Filter[]}
 */
function filtersFor({ domains, topics, flags }) {
  /** @type {(names: ItemFilters["domains"]) => Filter["choices"]} */
  const named = (names) => names.map(({ name }) => (name ? [name, name] : [NO_DOMAIN, "No domain"]));
  const statuses = { active: "In use", held: "Held out of exams", retired: "Retired" };
  const difficulties = { easy: "Easy", medium: "Medium", hard: "Hard", unknown: "Not known yet" };
  const reasons = { any: "Any flag", ...Object.fromEntries(flags.map(({ flag, title }) => [flag, title])) };
  return [
    ...(domains.length > 1 ? [{ name: "domain", label: "Domain", choices: named(domains) }] : []),
    ...(topics.length > 0 ? [{ name: "topic", label: "Topic", choices: named(topics) }] : []),
    { name: "status", label: "Status", choices: Object.entries(statuses) },
    { name: "difficulty", label: "Difficulty", choices: Object.entries(difficulties) },
    { name: "flag", label: "Fix list flag", choices: Object.entries(reasons) },
  ];
}

/** @param {Item} item */
function factsOf(item) {
  const [part] = item.parts;
  const success = item.max_score > 1 ? `get all ${item.max_score} marks` : "get it right";
  const facts = [
    item.domain,
    item.topics.join(", "),
    item.key.length > 0 && `key ${labelList(item.key)}`,
    item.parts.length > 1 && `${item.kind}, ${item.parts.length} parts`,
    item.parts.length === 1 && `accepts ${labelList(part.accepted.map((one) => acceptedWords(part, one)))}`,
    item.p_correct === null ? item.difficulty : `${item.difficulty}: about ${percent(item.p_correct)} ${success}`,
    count(item.responses, "answer"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {string} exam
 * @param {Item} item
 * @param {BulkBar} bar
 */
function itemRow(exam, item, bar) {
  const { id } = item;
  const setKey = async (/** @type {string[]} */ key) => {
    const { change } = await api.fixItem(exam, id, { action: "set_key", key });
    if (change === null) {
      notify("Nothing changed: it was already so.");
      return;
    }
    await bar.offerUndo(change, `The key of ${id} is now ${labelList(key)}.`);
  };
  const [action, label] =
    item.status === "retired"
      ? /** @type {const} */ (["restore", "Restore"])
      : /** @type {const} */ (["retire", "Retire"]);
  const actions = [
    el("a", { class: "button quiet", href: route(exam, "edit", id), "aria-label": `Edit ${id}` }, "Edit"),
    button(label, () => bar.change({ action }, { items: [id] }), { class: "quiet", "aria-label": `${label} ${id}` }),
  ];
  const facts = finePrint(factsOf(item));
  const opening = excerpt(item.text, item.text_blocks, 110);
  const title = el("p", {}, el("strong", {}, id), " ", opening, " ", statusBadge(item.status));
  const details = itemDetails({ exam, id, label: "Question and key" }, setKey, (parts) => {
    facts.textContent = factsOf({ ...item, parts });
  });
  const line = [
    el("label", { class: "check" }, bar.selection.boxOf(id)),
    el("div", {}, title, facts),
    el("div", { class: "row-actions" }, actions),
  ];
  return el("li", {}, el("div", { class: "line" }, line), details);
}

/** @param {string} exam */
async function bankContent(exam) {
  const place = el("div", { class: "card bank" });
  const bar = new BulkBar(exam, (namesChanged) => (namesChanged ? build() : reload()));
  let reload = async () => {};
  const build = async () => {
    const choices = await itemFilters(exam);
    bar.names = choices;
    const list = pagedList({
      load: (query) => findItems(exam, query),
      row: (item) => itemRow(exam, item, bar),
      search: "Search the questions, options and explanations",
      filters: filtersFor(choices),
      wanted: searches.get(exam),
      above: (page, wanted) => {
        searches.set(exam, wanted);
        return bar.selection.startPage(page, wanted);
      },
    });
    reload = list.reload;
    fill(place, list.element);
  };
  await build();
  return [place, bar.element];
}

/** @param {Exam} exam */
export function questionsView({ exam, items }) {
  const actions = [
    items > 0 && csvButton("questions", api.inExam(exam, "items"), () => ({ ...searches.get(exam), brief: true })),
    linkButton(route(exam, "edit"), "New question"),
  ];
  return [
    pageHeading(
      "Questions",
      "Tick questions to change several at once. A retired one is never asked, but keeps its history.",
      ...actions,
    ),
    items > 0 ? deferred(bankContent(exam)) : note("neutral", "There are no questions yet. Upload some, or write one."),
  ];
}

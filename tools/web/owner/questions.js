// The whole bank: find any question, change its key, retire it or bring it back.

/** @import {Exam, Fix, Item, Page} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { cutOffNote, deferred, finePrint, focusOn, note, pageHeading } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, labelList, percent } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { excerpt, wordsOf } from "../shared/rich-text.js";
import { filteredList } from "./filtered-list.js";
import { itemDetails, statusBadge } from "./item.js";
import { acceptedWords } from "./parts.js";

const STATUS_NAMES = { active: "Active", held: "Held", retired: "Retired" };

/** @param {Item} item */
function factsOf(item) {
  const [part] = item.parts;
  const success = item.max_score > 1 ? `get all ${item.max_score} marks` : "get it right";
  const facts = [
    item.domain,
    item.key.length > 0 && `key ${labelList(item.key)}`,
    item.parts.length > 1 && `${item.kind}, ${item.parts.length} parts`,
    item.parts.length === 1 && `accepts ${labelList(part.accepted.map((one) => acceptedWords(part, one)))}`,
    item.p_correct !== null && `about ${percent(item.p_correct)} ${success}`,
    count(item.responses, "answer"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {string} exam
 * @param {Item} item
 */
function itemRow(exam, item) {
  const row = el("li");
  /** @type {(fix: Fix, outcome: string) => Promise<void>} */
  const apply = async (fix, outcome) => {
    const { key, status } = await api.fixItem(exam, item.id, fix);
    Object.assign(item, { key, status });
    notify(outcome);
    draw();
    focusOn(row);
  };
  const setKey = (/** @type {string[]} */ key) =>
    apply({ action: "set_key", key }, `The key of ${item.id} is now ${labelList(key)}.`);
  const draw = () => {
    const facts = finePrint(factsOf(item));
    const action =
      item.status === "retired"
        ? button("Restore", () => apply({ action: "restore" }, `${item.id} is back in use.`))
        : button("Retire", () => apply({ action: "retire" }, `${item.id} is retired.`), { class: "quiet" });
    action.setAttribute("aria-label", `${action.textContent} ${item.id}`);
    const opening = excerpt(item.text, item.text_blocks, 110);
    const title = el("p", {}, el("strong", {}, item.id), " ", opening, " ", statusBadge(item.status));
    const words = el("div", {}, title, facts);
    const details = itemDetails({ exam, id: item.id, label: "Question and key" }, setKey, (parts) => {
      item.parts = parts;
      facts.textContent = factsOf(item);
    });
    fill(row, el("div", { class: "line" }, words, action), details);
  };
  draw();
  return row;
}

/**
 * @param {string} exam
 * @param {Page<Item>} page
 */
function bankContent(exam, page) {
  if (page.total === 0) {
    return note("neutral", "There are no questions yet. Upload some to begin.");
  }
  const list = filteredList(page.results, {
    text: (item) => `${item.id} ${wordsOf(item.text, item.text_blocks)}`,
    facets: { Domain: (item) => item.domain, Status: (item) => STATUS_NAMES[item.status] },
    row: (item) => itemRow(exam, item),
  });
  return [cutOffNote(page), el("div", { class: "card bank" }, list)];
}

/** @param {Exam} exam */
export function questionsView({ exam }) {
  return [
    pageHeading("Questions", "To reword a question, change it in your file and upload that again."),
    deferred(api.items(exam).then((page) => bankContent(exam, page))),
  ];
}

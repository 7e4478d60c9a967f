// One question as its owner sees it, with a form to change its key or what its parts accept.

/** @import {Item, ItemPart} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, deferred, disclosure, finePrint, linkButton, note } from "../shared/blocks.js";
import { checkField, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { OptionPicker } from "../shared/question.js";
import { richText } from "../shared/rich-text.js";
import { route } from "../shared/shell.js";
import { partsEditor } from "./parts.js";

/** @param {Item["status"]} status */
export function statusBadge(status) {
  return (
    status !== "active" && (status === "held" ? badge("warning", "Held out of exams") : badge("neutral", "Retired"))
  );
}

/** @param {Item} item */
const explanationOf = ({ explanation, explanation_blocks: blocks }) =>
  explanation && note("neutral", el("strong", {}, "Explanation"), richText(explanation, blocks));

/** @param {Item} item */
function backgroundOf({ passage, attributes }) {
  const facts = Object.entries(attributes).map(([name, value]) => `${name}: ${value}`);
  const name = passage?.title ? `Case study: ${passage.title}` : "Case study";
  return [
    facts.length > 0 && finePrint(facts.join(" · ")),
    passage?.text && disclosure(name, note("neutral", richText(passage.text, passage.text_blocks))),
  ];
}

/**
 * @param {Item} item
 * @param {(key: string[]) => Promise<void>} setKey
 * @param {HTMLElement} editLink
 */
function keyForm(item, setKey, editLink) {
  if (item.options.length === 0) {
    return note(
      "neutral",
      "This question is known only from answers or parameters. Upload or write its text to see it here.",
    );
  }
  // Learners must pick every option of the key, so a second one is never added by a stray tick.
  const several = el("input", { type: "checkbox", checked: item.key.length > 1 });
  const place = el("div");
  const pickerWith = (/** @type {string[]} */ key) => {
    const legend = several.checked ? "The key: tick every right option" : "The key: pick the right option";
    const made = new OptionPicker(item.options, { legend, multiple: several.checked });
    made.picked = several.checked || key.length === 1 ? key : [];
    made.element.querySelectorAll(".rich").forEach((text, index) => {
      if (item.votes > 0) {
        text.append(el("span", { class: "why" }, count(item.options[index].votes, "vote")));
      }
    });
    fill(place, made.element);
    return made;
  };
  let picker = pickerWith(item.key);
  several.addEventListener("change", () => (picker = pickerWith(picker.picked)));
  const save = () => {
    if (picker.picked.length === 0) {
      throw new Error("Tick at least one answer.");
    }
    return setKey(picker.picked);
  };
  return form(
    save,
    richText(item.text, item.text_blocks),
    place,
    checkField("Several options are right, and learners must choose them all", several),
    explanationOf(item),
    el("div", { class: "row" }, submitButton("Save key"), editLink),
  );
}

/**
 * Fetches the question each time that it is opened, so that its key is today's.
 * @param {{exam: string, id: string, label: string}} which
 * @param {(key: string[]) => Promise<void>} setKey
 * @param {(parts: ItemPart[]) => void} [partsChanged]
 */
export function itemDetails({ exam, id, label }, setKey, partsChanged) {
  const editor = async () => {
    const item = await api.item(exam, id);
    const editLink = linkButton(route(exam, "edit", id), "Open in the editor");
    if (item.parts.length === 0) {
      return [...backgroundOf(item), keyForm(item, setKey, editLink)];
    }
    const parts = partsEditor(exam, item, partsChanged);
    return el(
      "div",
      { class: "stack with-parts" },
      backgroundOf(item),
      richText(item.text, item.text_blocks),
      parts,
      explanationOf(item),
      editLink,
    );
  };
  const summary = el("summary", {}, label);
  const details = el("details", {}, summary);
  details.addEventListener("toggle", () => {
    const content = details.open ? [deferred(editor())] : [];
    summary.nextSibling?.remove();
    details.append(...content);
  });
  return details;
}

// One question as its owner sees it, with a form to change its key or what its parts accept.

/** @import {Item, ItemPart} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, deferred, disclosure, finePrint, note } from "../shared/blocks.js";
import { form, submitButton } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { OptionPicker } from "../shared/question.js";
import { richText } from "../shared/rich-text.js";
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
 */
function itemEditor(item, setKey) {
  if (item.options.length === 0) {
    return note("neutral", "This question is known only from answers or parameters. Upload its text to see it here.");
  }
  const picker = new OptionPicker(item.options, { legend: "The key: tick every right answer", multiple: true });
  picker.picked = item.key;
  picker.element.querySelectorAll(".rich").forEach((text, index) => {
    if (item.votes > 0) {
      text.append(el("span", { class: "why" }, count(item.options[index].votes, "vote")));
    }
  });
  const save = () => {
    if (picker.picked.length === 0) {
      throw new Error("Tick at least one answer.");
    }
    return setKey(picker.picked);
  };
  return form(
    save,
    richText(item.text, item.text_blocks),
    picker.element,
    explanationOf(item),
    submitButton("Save key"),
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
    if (item.parts.length === 0) {
      return [...backgroundOf(item), itemEditor(item, setKey)];
    }
    const parts = partsEditor(exam, item, partsChanged);
    return el(
      "div",
      { class: "stack with-parts" },
      backgroundOf(item),
      richText(item.text, item.text_blocks),
      parts,
      explanationOf(item),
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

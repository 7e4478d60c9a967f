// A question's stem, and the controls with which its kind is answered.

/** @import {Question} from "./types.js" */
import { el } from "./dom.js";
import { OrderPicker } from "./order-picker.js";
import { PartsPicker } from "./parts-picker.js";
import { OptionPicker } from "./question.js";
import { richText } from "./rich-text.js";

/**
 * A picker's `picked` holds the options' labels or each part's answer, and is empty while nothing is given.
 * @param {Question} question
 * @param {(typing?: boolean) => void} onPick
 */
export function pickerFor(question, onPick) {
  const stem = el("div", { class: "stem" }, richText(question.text, question.text_blocks));
  if (question.kind === "ordering") {
    const keys = "Tab to an arrow, then ↑ or ↓ to move its row";
    return { stem, picker: new OrderPicker(question.parts, onPick), keys };
  }
  if (question.parts.length > 0) {
    const keys =
      question.kind === "number" || question.kind === "text" ? "Enter to go on" : "Tab to move between parts";
    return { stem, picker: new PartsPicker(question, stem, onPick), keys };
  }
  const multiple = question.choose > 1;
  const legend = multiple ? `Choose ${question.choose} answers` : "Choose one answer";
  const picker = new OptionPicker(question.options, { legend, multiple, onPick: () => onPick() });
  const letters = picker.initials.join(" or ") || `A–${question.options.at(-1)?.label}`;
  return { stem, picker, keys: `${letters} to choose, Enter to go on` };
}

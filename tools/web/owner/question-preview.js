// A question as a learner will see it. Its controls work, but nothing is sent.

/** @import {Question} from "../shared/types.js" */
import { disclosure, note } from "../shared/blocks.js";
import { el } from "../shared/dom.js";
import { pickerFor } from "../shared/pickers.js";
import { richText } from "../shared/rich-text.js";

/** @param {Question} question */
export function questionPreview(question) {
  if (!question.answerable) {
    return note("neutral", "Learners cannot be shown this question yet: it lacks its text or its right answer.");
  }
  const { passage } = question;
  const { stem, picker } = pickerFor(question, () => {});
  const name = passage?.title ? `Case study: ${passage.title}` : "Case study";
  const caseStudy = passage?.text && disclosure(name, note("neutral", richText(passage.text, passage.text_blocks)));
  return el("div", { class: "stack question-preview" }, caseStudy, stem, picker.element);
}

// The question in the editor as a learner will see it, and what saving it will do to its statistics.

/** @import {EditPreview} from "../shared/types.js" */
import { bullets, finePrint, muted, note } from "../shared/blocks.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { count, sentence } from "../shared/format.js";
import { richText } from "../shared/rich-text.js";
import { questionPreview } from "./question-preview.js";

/** @param {EditPreview} preview */
export function previewContent({ question, explanations }) {
  const stem = el("div", { class: "stem" }, richText(question.text, question.text_blocks));
  const hasControls = question.options.length + question.parts.length > 0;
  return [
    hasControls
      ? questionPreview({ ...question, answerable: true })
      : question.text
        ? stem
        : muted("The question will appear here as you type."),
    explanations.length > 0 && finePrint("After answering"),
    ...explanations.map(({ what, text, text_blocks: blocks }) =>
      note("neutral", el("strong", {}, what), richText(text, blocks)),
    ),
  ];
}

/** @param {string[]} warnings */
export const warningNote = (warnings) =>
  warnings.length > 0 && note("warning", el("strong", {}, "Please check"), bullets(warnings.map(sentence)));

/** Follows the server's proposal until the owner picks for themselves. */
export class StatisticsChoice {
  /** @type {"keep" | "afresh" | undefined} */
  picked;
  #lead = finePrint();
  #choices;

  constructor() {
    const name = uniqueId();
    /** @type {(value: "keep" | "afresh", title: string, text: string) => {input: HTMLInputElement, mark: HTMLElement, row: HTMLElement}} */
    const choice = (value, title, text) => {
      const input = el("input", { type: "radio", name, oninput: () => (this.picked = value) });
      const mark = el("span", { class: "badge accent", hidden: true }, "Suggested");
      const words = el("span", {}, el("strong", {}, title), " ", mark, el("span", { class: "why" }, text));
      return { input, mark, row: el("label", { class: "check" }, input, words) };
    };
    this.#choices = {
      keep: choice(
        "keep",
        "It is still the same question",
        "A typo, a clearer wording or a corrected key. Earlier answers keep counting, and are marked again if the key has changed.",
      ),
      afresh: choice(
        "afresh",
        "It now asks something else",
        "Its statistics start afresh. Earlier answers stay stored, but no longer count.",
      ),
    };
    const rows = Object.values(this.#choices).map(({ row }) => row);
    this.element = el(
      "fieldset",
      { class: "statistics", hidden: true },
      el("legend", {}, "What about the answers so far?"),
      this.#lead,
      rows,
    );
  }

  /** @param {EditPreview} preview */
  follow({ afresh, proposes_afresh: proposesAfresh, learners, votes, others_on_passage: others, differences }) {
    this.element.hidden = differences.length === 0;
    const evidence = [count(learners, "learner"), votes > 0 && count(votes, "vote")].filter(Boolean).join(" and ");
    const shared =
      others > 0 ? ` Your choice also applies to ${count(others, "other question")} of its case study.` : "";
    fill(this.#lead, `Its statistics come from ${evidence}.${shared}`);
    this.#choices[this.picked ?? (afresh ? "afresh" : "keep")].input.checked = true;
    this.#choices.keep.mark.hidden = proposesAfresh;
    this.#choices.afresh.mark.hidden = !proposesAfresh;
  }
}

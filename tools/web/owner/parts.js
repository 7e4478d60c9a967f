// A question with parts as its owner sees it: what each accepts, what learners gave, and a way to accept more.

/** @import {Fix, GivenAnswer, ItemAccepted, ItemPart, ItemWithAnswers} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { badge, finePrint, focusOn } from "../shared/blocks.js";
import { button, field, form } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { richText, wordsOf } from "../shared/rich-text.js";

/** @typedef {(fix: Omit<Fix, "part">) => Promise<void>} PartFix */

/** @type {(part: ItemPart, accepted: ItemAccepted) => string} */
export function acceptedWords(part, { answer, tolerance }) {
  const choice = part.choices.find(({ label }) => label === answer);
  return choice ? wordsOf(choice.text, choice.text_blocks) : tolerance > 0 ? `${answer} ± ${tolerance}` : answer;
}

/** @type {(part: ItemPart, accepted: ItemAccepted, apply: PartFix) => HTMLElement} */
function acceptedRow(part, accepted, apply) {
  const { answer, score, by_owner: byOwner } = accepted;
  const label = score < part.max_score ? `${score} of ${part.max_score} marks` : "Accepted";
  const undo = () => apply({ action: "unaccept", answer });
  return el(
    "li",
    { class: "line" },
    el("p", {}, el("strong", {}, acceptedWords(part, accepted)), " ", badge("good", label)),
    byOwner && button("Undo", undo, { "aria-label": `Undo accepting ${answer}` }),
  );
}

/** @type {(given: GivenAnswer, apply: PartFix) => HTMLElement} */
function givenRow({ answer, responses, score, acceptable }, apply) {
  const facts = ` · ${count(responses, "answer")}${score > 0 ? `, earning ${count(score, "mark")}` : ""}`;
  return el(
    "li",
    { class: "line" },
    el("p", {}, answer || "(blank)", el("span", { class: "muted small" }, facts)),
    acceptable && button("Accept", () => apply({ action: "accept", answer }), { "aria-label": `Accept ${answer}` }),
  );
}

/** @type {(part: ItemPart, apply: PartFix) => HTMLElement} */
function acceptForm(part, apply) {
  const answer = el("input", { required: true, autocomplete: "off" });
  const tolerance = el("input", { type: "number", min: "0", step: "any" });
  const accept = () => apply({ action: "accept", answer: answer.value, tolerance: Number(tolerance.value) });
  return form(
    accept,
    field("Another right answer", answer),
    part.kind === "number" && field("How far off it may be", tolerance),
    el("button", { type: "submit" }, "Accept this answer"),
  );
}

/**
 * @param {string} exam
 * @param {ItemWithAnswers} first
 * @param {(parts: ItemPart[]) => void} [changed]
 */
export function partsEditor(exam, first, changed) {
  const element = el("div", { class: "stack item-parts" });
  /** @type {(item: ItemWithAnswers, part: ItemPart, number: number) => HTMLElement} */
  const section = (item, part, number) => {
    /** @type {PartFix} */
    const apply = async (fix) => {
      const result = await api.fixItem(exam, item.id, { ...fix, part: number });
      const state = fix.action === "accept" ? "is accepted" : "is no longer accepted";
      notify(
        result.changed ? `“${fix.answer}” ${state}, in stored answers too.` : "Nothing changed: it was already so.",
      );
      changed?.(result.parts);
      focusOn(draw(await api.item(exam, item.id))[number - 1]);
    };
    const given = item.given_answers.filter((answer) => answer.part === number);
    return el(
      "div",
      { class: "item-part", role: "group", "aria-label": `Part ${number}` },
      item.parts.length > 1 && finePrint(`Part ${number}`),
      part.prompt && richText(part.prompt, part.prompt_blocks),
      el(
        "ul",
        {},
        part.accepted.map((accepted) => acceptedRow(part, accepted, apply)),
      ),
      given.length > 0 && [
        finePrint("Given most often"),
        el(
          "ul",
          {},
          given.map((one) => givenRow(one, apply)),
        ),
      ],
      part.kind !== "pick" && acceptForm(part, apply),
    );
  };
  const draw = (/** @type {ItemWithAnswers} */ item) => {
    const sections = item.parts.map((part, place) => section(item, part, place + 1));
    fill(element, sections);
    return sections;
  };
  draw(first);
  return element;
}

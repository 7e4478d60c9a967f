// A form for the blueprint, which it sends as the TOML file that the importer reads.

/** @import {Outline} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { card, finePrint, muted } from "../shared/blocks.js";
import { checkField, field, form, submitButton } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { notify } from "../shared/notices.js";

/** @type {(value: number | null | undefined, limits: Record<string, number | string>) => HTMLInputElement} */
const numberInput = (value, limits) => el("input", { type: "number", inputmode: "decimal", value, ...limits });

/** @param {number | null} share */
const percentOf = (share) => share && Number((share * 100).toFixed(6));

/** @param {number | null} share */
const markInput = (share) => numberInput(percentOf(share), { min: 1, max: 100, step: "any" });

/**
 * @param {string} exam
 * @param {Outline} outline
 * @param {() => void} onSaved
 */
export function blueprintCard(exam, { blueprint, domains }, onSaved) {
  const questions = numberInput(blueprint.questions, { min: 1 });
  const minutes = numberInput(blueprint.minutes, { min: 0, step: "any" });
  const low = markInput(blueprint.pass_mark_low);
  const high = markInput(blueprint.pass_mark_high === blueprint.pass_mark_low ? null : blueprint.pass_mark_high);
  const kept = numberInput(percentOf(blueprint.kept_back), { min: 0, max: 90, step: "any" });
  const partMarks = el("input", { type: "checkbox", checked: blueprint.part_marks });
  const names = [...new Set([...blueprint.domains, ...domains].map((entry) => entry.domain))].filter(Boolean);
  const weights = names.map((name) =>
    numberInput(blueprint.domains.find((entry) => entry.domain === name)?.weight, { min: 0, step: "any" }),
  );

  const save = async () => {
    const marks = [low, high].filter((input) => input.value).map((input) => input.valueAsNumber / 100);
    const lines = [
      questions.value && `questions = ${questions.valueAsNumber}`,
      minutes.valueAsNumber > 0 && `minutes = ${minutes.valueAsNumber}`,
      marks.length > 0 && `pass_mark = ${marks.length > 1 ? `[${marks.sort((one, other) => one - other)}]` : marks[0]}`,
      kept.value && `kept_back = ${kept.valueAsNumber / 100}`,
      partMarks.checked && "part_marks = true",
      "[domains]",
      ...weights.map(({ valueAsNumber: weight }, index) => weight > 0 && `${JSON.stringify(names[index])} = ${weight}`),
    ];
    await api.importFile(exam, new File([lines.filter(Boolean).join("\n")], "blueprint.toml"), { kind: "blueprint" });
    notify("Saved. New sessions and forecasts follow it.");
    onSaved();
  };

  const basics = [
    field("Number of questions", questions),
    field("Time limit in minutes", minutes),
    field("Pass mark (%)", low),
    field("Or as high as (%)", high, "If it is not published."),
    field("Kept for mocks (%)", kept, "Practice leaves these questions unseen. Empty suits the bank's size."),
  ];
  const marking = checkField("Give a mark for each right option of a multi-select question", partMarks);
  const weightFields = names.map((name, index) => field(name, weights[index]));
  const weighting = el(
    "fieldset",
    { class: "weights" },
    el("legend", {}, "Domain weights"),
    finePrint("Each domain's share of the exam. Leave all empty to follow the bank."),
    el("div", { class: "columns" }, weightFields),
  );
  return card(
    "The real exam",
    muted("Mocks copy it, and the chance of passing is measured against it. All of it is optional."),
    form(save, el("div", { class: "columns" }, basics), marking, names.length > 0 && weighting, submitButton("Save")),
  );
}

// A form for the blueprint, which it sends as the TOML file that the importer reads.

/** @import {Exam, Outline, OwnersBlueprint} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { card, disclosure, finePrint, muted } from "../shared/blocks.js";
import { checkField, field, form, submitButton } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { count, labelList } from "../shared/format.js";
import { notify } from "../shared/notices.js";

/** @type {(value: number | null | undefined, limits: Record<string, number | string>) => HTMLInputElement} */
const numberInput = (value, limits) => el("input", { type: "number", inputmode: "decimal", value, ...limits });

/** @param {number | null} share */
const percentOf = (share) => share && Number((share * 100).toFixed(6));

/** @param {number | null} share */
const markInput = (share) => numberInput(percentOf(share), { min: 1, max: 100, step: "any" });

/** @param {OwnersBlueprint["scale"]} scale */
function scaleFields(scale) {
  const [min, pass, max] = [scale?.min, scale?.pass, scale?.max].map((value) => numberInput(value, { step: "any" }));
  const element = el(
    "fieldset",
    { class: "weights" },
    el("legend", {}, "The vendor's scale"),
    finePrint("Such as 100 to 1,000 with 700 to pass. Results then also give an estimate on it."),
    el(
      "div",
      { class: "columns" },
      field("Lowest score", min),
      field("Score to pass", pass),
      field("Highest score", max),
    ),
  );
  const toml = () => {
    if (!min.value && !pass.value && !max.value) {
      return "";
    }
    if (!(min.valueAsNumber < pass.valueAsNumber && pass.valueAsNumber <= max.valueAsNumber)) {
      throw new Error("The scale needs three rising numbers: the lowest score, the score to pass and the highest.");
    }
    return `[scale]\nmin = ${min.valueAsNumber}\nmax = ${max.valueAsNumber}\npass = ${pass.valueAsNumber}`;
  };
  return { element, toml };
}

/**
 * What the form has no fields for.
 * @param {OwnersBlueprint} blueprint
 */
function rulesSection({ constraints, enemies, together, include, order_by: order, passages, rules_toml: toml }) {
  const facts = [
    constraints.length > 0 && count(constraints.length, "constraint"),
    enemies.length > 0 && `${count(enemies.length, "list")} of enemies`,
    together.length > 0 && `${count(together.length, "list")} asked together`,
    include.length > 0 && `${count(include.length, "question")} in every exam`,
    Object.values(passages).some((value) => value !== null) && "a rule for case studies",
    order && `an order by ${order}`,
  ].filter((fact) => typeof fact === "string");
  const advice = "Saving keeps them. To change them, upload a blueprint file.";
  return el(
    "div",
    {},
    el("h3", {}, "Rules for choosing questions"),
    finePrint(`The blueprint has ${labelList(facts)}. ${advice}`),
    disclosure("Show the rules", el("div", { class: "rich" }, el("code", { class: "block" }, toml.trim()))),
  );
}

/**
 * @param {Exam} exam
 * @param {Outline} outline
 * @param {() => void} onSaved
 */
export function blueprintCard({ exam, blueprint }, { domains }, onSaved) {
  const hasCounts = blueprint.constraints.length > 0 || blueprint.passages.count !== null;
  const questions = numberInput(blueprint.questions, { min: 1 });
  questions.required = hasCounts; // They are counts in an exam of this length.
  const minutes = numberInput(blueprint.minutes, { min: 0, step: "any" });
  const low = markInput(blueprint.pass_mark_low);
  const high = markInput(blueprint.pass_mark_high === blueprint.pass_mark_low ? null : blueprint.pass_mark_high);
  const kept = numberInput(percentOf(blueprint.kept_back), { min: 0, max: 90, step: "any" });
  const partMarks = el("input", { type: "checkbox", checked: blueprint.part_marks });
  const names = [...new Set([...blueprint.domains, ...domains].map((entry) => entry.domain))].filter(Boolean);
  const weights = names.map((name) =>
    numberInput(blueprint.domains.find((entry) => entry.domain === name)?.weight, { min: 0, step: "any" }),
  );

  const scale = scaleFields(blueprint.scale);

  const save = async () => {
    // Asked afresh, since a file may have changed the rules while this form was open.
    const rules = (await api.status(exam)).blueprint.rules_toml;
    const marks = [low, high].filter((input) => input.value).map((input) => input.valueAsNumber / 100);
    const lines = [
      questions.value && `questions = ${questions.valueAsNumber}`,
      minutes.valueAsNumber > 0 && `minutes = ${minutes.valueAsNumber}`,
      marks.length > 0 && `pass_mark = ${marks.length > 1 ? `[${marks.sort((one, other) => one - other)}]` : marks[0]}`,
      kept.value && `kept_back = ${kept.valueAsNumber / 100}`,
      partMarks.checked && "part_marks = true",
      rules,
      scale.toml(),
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
    form(
      save,
      el("div", { class: "columns" }, basics),
      marking,
      names.length > 0 && weighting,
      scale.element,
      blueprint.rules_toml && rulesSection(blueprint),
      submitButton("Save"),
    ),
  );
}

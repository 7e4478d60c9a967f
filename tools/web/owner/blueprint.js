// A form for the blueprint, which it sends as the TOML file that the importer reads.

/** @import {Child} from "../shared/dom.js" */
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

/** @param {number | undefined} weight */
export const weightInput = (weight) => numberInput(weight, { min: 0, step: "any" });

/** @type {(blueprint: OwnersBlueprint, outline: Outline) => string[]} */
export const domainNames = (blueprint, outline) =>
  [...new Set([...blueprint.domains, ...outline.domains].map((entry) => entry.domain))].filter(Boolean);

/** @param {OwnersBlueprint["scale"]} scale */
function scaleFields(scale) {
  const [min, pass, max] = [scale?.min, scale?.pass, scale?.max].map((value) => numberInput(value, { step: "any" }));
  const element = el(
    "fieldset",
    { class: "weights" },
    el("legend", {}, "The vendor's scale"),
    finePrint(
      "If the real exam reports a score such as 100 to 1,000, with 700 to pass, learners also get an estimate of that score.",
    ),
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
 * The fields for all of a blueprint but its domains and its rules for choosing questions.
 * @param {OwnersBlueprint} blueprint
 */
export function blueprintFields(blueprint) {
  const hasCounts = blueprint.constraints.length > 0 || blueprint.passages.count !== null;
  const questions = numberInput(blueprint.questions, { min: 1 });
  questions.required = hasCounts; // They are counts in an exam of this length.
  const minutes = numberInput(blueprint.minutes, { min: 0, step: "any" });
  const low = markInput(blueprint.pass_mark_low);
  const high = markInput(blueprint.pass_mark_high === blueprint.pass_mark_low ? null : blueprint.pass_mark_high);
  const kept = numberInput(percentOf(blueprint.kept_back), { min: 0, max: 90, step: "any" });
  const partMarks = el("input", { type: "checkbox", checked: blueprint.part_marks });
  const scale = scaleFields(blueprint.scale);

  /** @type {(weights: [domain: string, weight: number][], rules?: string) => string} */
  const toml = (weights, rules) => {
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
      ...weights.map(([domain, weight]) => weight > 0 && `${JSON.stringify(domain)} = ${weight}`),
    ];
    return lines.filter(Boolean).join("\n");
  };

  const columns = [
    field("Number of questions", questions, "If empty, 50 is assumed."),
    field("Time limit in minutes", minutes),
    field("Pass mark (%)", low, "If empty, 70 is assumed."),
    field("Or as high as (%)", high, "Only if you are unsure of the pass mark."),
    field("Kept for mocks (%)", kept, "Practice leaves this share unseen. If empty, ogive chooses."),
  ];
  const marking = checkField("Give a mark for each right option of a multi-select question", partMarks);
  return { basics: [el("div", { class: "columns" }, columns), marking], scale: scale.element, toml };
}

/**
 * @param {Exam} exam
 * @param {Outline} outline
 * @param {Child} notice
 * @param {() => unknown} onSaved
 */
export function blueprintCard({ exam, blueprint }, outline, notice, onSaved) {
  const fields = blueprintFields(blueprint);
  const names = domainNames(blueprint, outline);
  const weights = names.map((name) => weightInput(blueprint.domains.find((entry) => entry.domain === name)?.weight));

  const save = async () => {
    // Asked afresh, since a file may have changed the rules while this form was open.
    const rules = (await api.status(exam)).blueprint.rules_toml;
    const toml = fields.toml(
      names.map((name, index) => [name, weights[index].valueAsNumber]),
      rules,
    );
    await api.importFile(exam, new File([toml], "blueprint.toml"), { kind: "blueprint" });
    notify("Saved. New sessions and forecasts follow it.");
    await onSaved();
  };

  const weightFields = names.map((name, index) => field(name, weights[index]));
  const weighting = el(
    "fieldset",
    { class: "weights" },
    el("legend", {}, "Domain weights"),
    finePrint(
      "How much of the exam each subject area takes, such as its percentage in the vendor's guide. Leave all empty to use the same mix as your questions.",
    ),
    el("div", { class: "columns" }, weightFields),
  );
  return card(
    "The real exam",
    muted(
      "Describe the exam that your learners will sit; this is its blueprint. Mocks copy it, and the chance of passing is measured against it. All of it is optional.",
    ),
    notice,
    form(
      save,
      ...fields.basics,
      names.length > 0 && weighting,
      fields.scale,
      blueprint.rules_toml && rulesSection(blueprint),
      submitButton("Save"),
    ),
  );
}

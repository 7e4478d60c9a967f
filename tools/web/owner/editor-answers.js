// The part of the editor that says how a question is answered, for each kind of question.

/** @import {Child} from "../shared/dom.js" */
/** @import {ItemSource, SourceAnswer, SourcePart} from "../shared/types.js" */
import { disclosure, finePrint } from "../shared/blocks.js";
import { field, select } from "../shared/controls.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { announceInput, lineField, numberField, rowList, tickField } from "./editor-controls.js";
import { textBox } from "./text-box.js";

const KINDS = {
  single: "Choose one option",
  multiple: "Choose several options",
  number: "Type a number",
  text: "Type a word or phrase",
  blanks: "Blanks or yes/no statements",
  matching: "Match pairs",
  ordering: "Put in order",
};

/** @param {number} place */
const letterOf = (place) => String.fromCharCode(65 + place);

/** @type {(text?: string, score?: number) => SourceAnswer} */
const answerOf = (text = "", score = 1) => ({ text, score, tolerance: 0, wildcard: false, by_owner: false });

/** @type {(kind: SourcePart["kind"], answers?: SourceAnswer[], prompt?: string) => SourcePart} */
const partOf = (kind, answers = [answerOf()], prompt = "") => ({ kind, prompt, answers, match_case: false });

/** @type {(choices: string[], right: string, prompt?: string) => SourcePart} */
const pickOf = (choices, right, prompt) =>
  partOf(
    "pick",
    choices.map((choice) => answerOf(choice, Number(choice === right))),
    prompt,
  );

/** @type {(label: string, group: string, isTicked: boolean, onTick: (ticked: boolean) => void, mark: string) => HTMLElement} */
function rightTick(label, group, isTicked, onTick, mark) {
  const input = el("input", {
    type: group ? "radio" : "checkbox",
    name: group,
    checked: isTicked,
    "aria-label": label,
  });
  input.addEventListener("input", () => onTick(input.checked));
  return el("label", { class: "check" }, input, mark);
}

/**
 * @param {ItemSource} draft
 * @param {boolean} multiple
 */
function optionsEditor(draft, multiple) {
  const right = new Set(draft.options.filter((_, place) => draft.key.includes(letterOf(place))));
  const group = multiple ? "" : uniqueId();
  const reasons = el("div", { class: "stack" });
  const showReasons = () =>
    fill(
      reasons,
      draft.options.map((option, place) => textBox(`Explanation of ${letterOf(place)}`, option, "explanation")),
    );
  const list = rowList(draft.options, {
    legend: multiple ? "Options: tick all the right ones" : "Options: tick the right one",
    name: (place) => `option ${letterOf(place)}`,
    row(option, place) {
      const tick = (/** @type {boolean} */ ticked) => {
        draft.options.forEach((other) => (other === option || !multiple) && right.delete(other));
        return ticked && right.add(option);
      };
      return [
        rightTick(`${letterOf(place)} is right`, group, right.has(option), tick, letterOf(place)),
        textBox(`Option ${letterOf(place)}`, option, "text", { inRow: true }),
      ];
    },
    add: { "Add an option": () => ({ text: "", explanation: "" }) },
    movable: true,
    hasTools: true,
  });
  list.addEventListener("input", ({ target }) => {
    draft.key = draft.options.map((option, place) => (right.has(option) ? letterOf(place) : "")).join("");
    if (target instanceof HTMLUListElement) {
      showReasons();
    }
  });
  showReasons();
  return [list, disclosure("Why each option is right or wrong", reasons)];
}

/**
 * @param {SourcePart} part
 * @param {string} of Names the part, if there are several.
 */
function answersEditor(part, of = "") {
  const isPick = part.kind === "pick";
  const hasScores = part.answers.some(({ score }) => score > 1);
  const marks = (/** @type {SourceAnswer} */ answer) => numberField("Marks", answer, "score", { step: 1, max: 100 });
  const group = part.answers.filter(({ score }) => score > 0).length > 1 ? "" : uniqueId();
  /** @type {(answer: SourceAnswer) => (ticked: boolean) => void} */
  const tickOf = (answer) => (ticked) => {
    part.answers.forEach((other) => (other.score = group ? 0 : other.score));
    answer.score = Number(ticked);
  };
  /** @type {(answer: SourceAnswer, place: number) => Child} */
  const choiceRow = (answer, place) => [
    !hasScores && rightTick(`Choice ${place + 1}${of} is right`, group, answer.score > 0, tickOf(answer), ""),
    textBox(`Choice ${place + 1}${of}`, answer, "text", { inRow: true }),
    hasScores && marks(answer),
  ];
  /** @type {(answer: SourceAnswer, place: number) => Child} */
  const typedRow = (answer, place) => [
    lineField(`Right answer ${place + 1}${of}`, answer, "text"),
    part.kind === "number" && numberField("May be off by", answer, "tolerance"),
    marks(answer),
    part.kind === "text" && tickField("A * stands for anything", answer, "wildcard"),
  ];
  return [
    rowList(part.answers, {
      legend: isPick ? "Choices: tick the right one" : "Answers that count as right",
      name: (place) => `${isPick ? "choice" : "answer"} ${place + 1}${of}`,
      row: isPick ? choiceRow : typedRow,
      add: { [isPick ? "Add a choice" : "Add another answer"]: () => answerOf("", Number(!isPick)) },
    }),
    part.kind === "text" && tickField("Capital letters must match", part, "match_case"),
  ];
}

/**
 * Any parts at all. In the text of a question with blanks, each one that has no statement has a gap.
 * @param {ItemSource} draft
 * @param {(change: (text: string) => string) => void} changeText
 */
function partsEditor(draft, changeText) {
  /** @type {(part: SourcePart) => SourcePart} */
  const withGap = (part) => {
    const gap = `[[${draft.parts.length + 1}]]`;
    changeText((text) => (text.includes(gap) ? text : `${text} ${gap}`));
    return part;
  };
  /** @param {number} place */
  const closeGap = (place) =>
    changeText((text) =>
      text.replace(/\[\[(\d+)\]\]/g, (gap, number) =>
        number - 1 < place ? gap : number - 1 > place ? `[[${number - 1}]]` : "",
      ),
    );
  return [
    draft.kind === "blanks" &&
      finePrint(
        "In the question, write [[1]] where the first blank goes, [[2]] for the second, and so on. If every part is a statement, no blanks are needed.",
      ),
    rowList(draft.parts, {
      legend: "Parts",
      name: (place) => `part ${place + 1}`,
      row: (part, place) =>
        el(
          "div",
          { class: "stack editor-part" },
          el("strong", {}, `Part ${place + 1}`),
          textBox(`Statement of part ${place + 1}, if it has one`, part, "prompt", { inRow: true }),
          ...answersEditor(part, ` of part ${place + 1}`),
        ),
      add: {
        "Add a blank for words": () => withGap(partOf("text")),
        "Add a blank for a number": () => withGap(partOf("number")),
        "Add a blank with choices": () => withGap(partOf("pick", [answerOf(), answerOf("", 0)])),
        "Add a yes/no statement": () => {
          const statement = pickOf(["Yes", "No"], "Yes");
          return draft.parts.every(({ prompt }) => prompt) || !draft.text.includes("[[")
            ? statement
            : withGap(statement);
        },
      },
      onRemove: closeGap,
    }),
  ];
}

/**
 * An ordering or a matching as rows, each with its right choice. Null where the parts say more than rows can.
 * @param {ItemSource} draft
 */
function rowsEditor(draft) {
  const textsOf = (/** @type {SourceAnswer[]} */ answers) => answers.map(({ text }) => text);
  const choices = textsOf(draft.parts[0]?.answers ?? []);
  const isMatching = draft.kind === "matching";
  const isPlain = (/** @type {SourcePart} */ { answers, prompt }) =>
    JSON.stringify(textsOf(answers)) === JSON.stringify(choices) &&
    answers.reduce((sum, { score }) => sum + score, 0) === 1 &&
    (isMatching || !prompt);
  if (!draft.parts.every(isPlain)) {
    return null;
  }
  const blank = () => ({ left: "", right: "" });
  const rows = draft.parts.map(({ prompt, answers }) => ({
    left: prompt,
    right: answers.find(({ score }) => score)?.text ?? "",
  }));
  const extras = choices.filter((text) => !rows.some(({ right }) => right === text)).map((text) => ({ text }));
  rows.push(...Array.from({ length: 2 - rows.length }, blank));
  const element = el(
    "div",
    { class: "stack" },
    rowList(rows, {
      legend: isMatching ? "Pairs that belong together" : "Steps, in the right order",
      name: (place) => `${isMatching ? "pair" : "step"} ${place + 1}`,
      row: (row, place) => [
        isMatching && textBox(`Left ${place + 1}`, row, "left", { inRow: true }),
        textBox(`${isMatching ? "Right" : "Step"} ${place + 1}`, row, "right", { inRow: true }),
      ],
      add: { [isMatching ? "Add a pair" : "Add a step"]: blank },
      movable: true,
      hasTools: true,
    }),
    rowList(extras, {
      legend: "Wrong choices to mix in",
      name: (place) => `wrong choice ${place + 1}`,
      row: (extra, place) => textBox(`Wrong choice ${place + 1}`, extra, "text", { inRow: true }),
      add: { "Add a wrong choice": () => ({ text: "" }) },
    }),
  );
  element.addEventListener("input", () => {
    const filled = rows.filter(({ left, right }) => left || right);
    const all = [...new Set([...filled.map(({ right }) => right), ...extras.map(({ text }) => text).filter(Boolean)])];
    draft.parts = filled.map(({ left, right }) => pickOf(all, right, left));
  });
  return element;
}

/**
 * @param {ItemSource} draft
 * @param {(change: (text: string) => string) => void} changeText Rewrites the question's text.
 */
export function answerSection(draft, changeText) {
  const kinds = select(Object.entries(KINDS));
  kinds.value = draft.kind !== "choice" ? draft.kind : draft.key.length > 1 ? "multiple" : "single";
  const place = el("div", { class: "stack" });
  const draw = () => {
    if (draft.kind === "choice") {
      draft.options.push(
        ...Array.from({ length: draft.options.length > 0 ? 0 : 4 }, () => ({ text: "", explanation: "" })),
      );
      fill(place, optionsEditor(draft, kinds.value === "multiple"));
    } else if (draft.kind === "number" || draft.kind === "text") {
      draft.parts[0] ??= partOf(draft.kind);
      fill(place, answersEditor(draft.parts[0]));
    } else {
      fill(place, (draft.kind !== "blanks" && rowsEditor(draft)) || partsEditor(draft, changeText));
    }
  };
  /** @type {Map<string, SourcePart[]>} So that trying another kind loses nothing. */
  const partsByKind = new Map();
  kinds.addEventListener("input", () => {
    partsByKind.set(draft.kind, draft.parts);
    const isChoice = ["single", "multiple"].includes(kinds.value);
    draft.kind = /** @type {ItemSource["kind"]} */ (isChoice ? "choice" : kinds.value);
    draft.parts = partsByKind.get(draft.kind) ?? [];
    draft.key = kinds.value === "single" && draft.key.length > 1 ? "" : draft.key;
    draw();
    announceInput(place);
  });
  draw();
  return [field("How it is answered", kinds), place];
}

// The form for a new version of an exam, which shows what will happen before anything does.

/** @import {Exam, Outline, VersionDomain, VersionEffect} from "../shared/types.js" */
import { bullets, finePrint, focusOn, note } from "../shared/blocks.js";
import { button, checkField, field, form, submitButton } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, labelList, percent } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { redraw } from "../shared/shell.js";
import { blueprintFields, domainNames, weightInput } from "./blueprint.js";
import { addExamVersion } from "./exam-api.js";

/** @param {string} day As 2027-04-18. */
export const longDate = (day) => new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "long" });

/**
 * @param {string} old Empty for a domain that is new.
 * @param {number} [weight]
 */
function domainRow(old, weight) {
  const name = el("input", { value: old, required: Boolean(old) });
  const share = weightInput(weight);
  const drop = el("input", { type: "checkbox" });
  drop.addEventListener("change", () => (name.disabled = share.disabled = drop.checked));
  const element = el(
    "fieldset",
    { class: "weights" },
    el("legend", {}, old || "A new domain"),
    el("div", { class: "columns" }, field("Name", name), field("Weight", share), old && checkField("Drop it", drop)),
  );
  const read = () => ({ old, name: name.value.trim(), weight: share.valueAsNumber || 0, dropped: drop.checked });
  return { element, name, read };
}

/** @param {ReturnType<ReturnType<typeof domainRow>["read"]>[]} domains */
function summedWeights(domains) {
  /** @type {Map<string, [string, number]>} */
  const weights = new Map();
  for (const { name, weight } of domains.filter((domain) => domain.name && !domain.dropped)) {
    const [spelling, sum] = weights.get(name.toLowerCase()) ?? [name, 0];
    weights.set(name.toLowerCase(), [spelling, sum + weight]);
  }
  return [...weights.values()];
}

/** @param {VersionDomain} domain */
function domainLine({ domain, was, questions, share }) {
  const sources = was.some((name) => name !== (domain ?? "")) ? `, from ${labelList(was)}` : "";
  return `${domain ?? "No domain"}: ${percent(share)} of the exam, with ${count(questions, "question")}${sources}.`;
}

/**
 * @param {VersionEffect} effect
 * @param {() => unknown} goAhead
 */
function effectSection({ from, waits, domains, dropped, warnings }, goAhead) {
  const when = waits
    ? `It takes effect by itself on ${longDate(from)}. Until then you can cancel it.`
    : "It takes effect at once, and you can undo it.";
  const retirements = dropped.map(
    ({ domain, questions }) => `${domain} is dropped, which retires ${count(questions, "question")}.`,
  );
  return [
    el("h3", {}, "What will happen"),
    el("p", {}, when),
    bullets([...domains.map(domainLine), ...retirements]),
    finePrint("Sessions that have begun by then finish under the old version, and past results keep their pass mark."),
    warnings.length > 0 && note("warning", el("strong", {}, "Check first"), bullets(warnings)),
    button(waits ? "Schedule this version" : "Apply this version", goAhead, { class: "primary" }),
  ];
}

/**
 * @param {Exam} exam
 * @param {Outline} outline
 */
export function newVersionForm({ exam, blueprint }, outline) {
  const name = el("input", { placeholder: "Such as CLF-C03" });
  const from = el("input", { type: "date" });
  const fields = blueprintFields(blueprint);
  const rows = domainNames(blueprint, outline).map((domain) =>
    domainRow(domain, blueprint.domains.find((entry) => entry.domain === domain)?.weight),
  );
  const domainList = el("div", { class: "stack" }, ...rows.map((row) => row.element));
  const addDomain = () => {
    const row = domainRow("");
    rows.push(row);
    domainList.append(row.element);
    row.name.focus();
  };

  const effect = el("div", { class: "stack" });
  const preview = async () => {
    const domains = rows.map((row) => row.read());
    const weightless = domains.find((domain) => !domain.old && domain.name && !domain.weight);
    if (weightless) {
      throw new Error(`Give the new domain “${weightless.name}” a weight, and the others theirs.`);
    }
    const order = {
      name: name.value.trim(),
      from: from.value,
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      blueprint: fields.toml(summedWeights(domains)),
      keep_rules: true,
      renames: domains.filter((it) => it.old && !it.dropped).map((it) => ({ from: it.old, to: it.name })),
      drops: domains.filter((it) => it.dropped).map((it) => it.old),
    };
    const goAhead = async () => {
      const added = await addExamVersion(exam, order);
      notify(
        added.waits ? `“${added.name}” takes effect on ${longDate(added.from)}.` : `“${added.name}” is now in use.`,
      );
      redraw();
    };
    fill(effect, ...effectSection(await addExamVersion(exam, { ...order, dry_run: true }), goAhead));
    focusOn(effect);
  };

  const element = form(
    preview,
    el(
      "div",
      { class: "columns" },
      field("Name of the version", name),
      field("First day", from, "Leave it empty to start today."),
    ),
    el("h3", {}, "Its domains"),
    finePrint(
      "A weight is the domain's share of the exam. To merge domains, give them the same name; their weights are added up. Dropping a domain retires its questions, so they are no longer asked.",
    ),
    domainList,
    button("Add a domain", addDomain),
    el("h3", {}, "Its length and pass mark"),
    ...fields.basics,
    fields.scale,
    submitButton("Show what will happen"),
  );
  element.addEventListener("input", () => fill(effect)); // It would describe another version than the form does.
  return [element, effect];
}

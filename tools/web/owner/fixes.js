// The fix list: what the audit found, worst first, each with its fixes and a way to undo them.

/** @import {Audit, AuditEntry, Exam, Fix} from "../shared/types.js" */
import * as api from "../shared/api.js";
import {
  badge,
  bullets,
  card,
  disclosure,
  focusOn,
  linkButton,
  longList,
  muted,
  note,
  pageHeading,
} from "../shared/blocks.js";
import { button, checkField } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, labelList } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { excerpt } from "../shared/rich-text.js";
import { route } from "../shared/shell.js";
import { undoChange } from "./changes.js";
import { csvButton } from "./csv.js";
import { itemDetails, statusBadge } from "./item.js";
import { pagedList } from "./paged-list.js";

const SEVERITIES = { high: ["bad", "High"], medium: ["warning", "Medium"], low: ["neutral", "Low"] };

/** @typedef {{item?: string, fix: Fix, outcome: string}} Remedy For the entry's item, unless it names one. */

/** @type {(item: string, key: string[]) => Remedy} */
const newKey = (item, key) => ({
  item,
  fix: { action: "set_key", key },
  outcome: `The key of ${item} is now ${labelList(key)}.`,
});

/**
 * @param {AuditEntry} entry
 * @returns {[label: string, remedy: Remedy][]} The one most likely wanted comes first.
 */
function remediesFor({ item, flag, suggested_key: key, suggested_answer: answer, part, other_item: other, dismissed }) {
  if (dismissed) {
    return [["Reopen", { fix: { action: "reopen", flag }, outcome: `${item} is back on the list.` }]];
  }
  /** @type {ReturnType<typeof remediesFor>} */
  const remedies = [];
  if (key) {
    remedies.push([`Change key to ${labelList(key)}`, newKey(item, key)]);
  }
  if (answer && part) {
    const outcome = `${item} now accepts “${answer}”, in stored answers too.`;
    const fix = /** @type {const} */ ({ action: "accept", answer, part });
    remedies.push(["Accept", { fix, outcome }]);
  }
  if (other) {
    const outcome = `${item} and ${other} will never be asked together.`;
    const fix = /** @type {const} */ ({ action: "variants", other_item: other });
    remedies.push(["Mark as variants", { fix, outcome }]);
  }
  remedies.push(
    ["Retire", { fix: { action: "retire" }, outcome: `${item} is retired.` }],
    ["Dismiss", { fix: { action: "dismiss", flag }, outcome: `Dismissed for ${item}.` }],
  );
  return remedies;
}

/**
 * An entry's message quotes only the newest few.
 * @param {AuditEntry["reports"]} reports
 */
function allReports(reports) {
  const row = (/** @type {typeof reports[0]} */ { learner, comment }) =>
    el("li", {}, el("strong", {}, learner), `: ${comment ?? "(no comment)"}`);
  return reports.length > 1 && disclosure(`All ${reports.length} reports`, longList(reports, row));
}

/**
 * @param {string} exam
 * @param {AuditEntry} entry
 */
function entryCard(exam, entry) {
  const element = el("li", { class: "card" });
  const apply = async (/** @type {Remedy} */ { item = entry.item, fix, outcome }) => {
    const { change } = await api.fixItem(exam, item, fix);
    if (change === null) {
      notify("Nothing changed: it was already so.");
      return;
    }
    const takeBack = async () => {
      await undoChange(exam, change);
      draw();
      focusOn(element);
    };
    fill(element, el("div", { class: "line" }, badge("good", "Done"), el("p", {}, outcome), button("Undo", takeBack)));
    focusOn(element);
  };
  const details = (/** @type {string | null} */ id) =>
    id && itemDetails({ exam, id, label: `See ${id} and its key` }, (key) => apply(newKey(id, key)));
  const draw = () => {
    const [tone, severity] = SEVERITIES[entry.severity];
    const remedies = remediesFor(entry);
    const actions = remedies.map(([label, remedy], index) =>
      button(label, () => apply(remedy), { class: index < remedies.length - 2 && "primary" }),
    );
    const states = [statusBadge(entry.status), entry.dismissed && badge("neutral", "Dismissed")];
    fill(
      element,
      el("div", { class: "row" }, badge(tone, severity), el("h2", {}, entry.title), states),
      el("p", { class: "subject" }, el("strong", {}, entry.item), " ", excerpt(entry.text, entry.text_blocks)),
      el("p", {}, entry.message, " ", el("span", { class: "muted" }, entry.advice)),
      el("div", { class: "row" }, actions),
      allReports(entry.reports),
      details(entry.item),
      details(entry.other_item),
    );
  };
  draw();
  return element;
}

/**
 * @param {string} exam
 * @param {boolean} dismissed
 */
function auditContent(exam, dismissed) {
  const advice = el("div", { class: "stack" });
  const above = (/** @type {Audit} */ { total, gaps, notes }) => {
    fill(
      advice,
      gaps.length > 0 && card("Questions worth writing", bullets(gaps)),
      notes.length > 0 && card("What could not be checked", bullets(notes)),
    );
    const overview = el("a", { href: route(exam, "overview") }, "calibrate");
    return total > 0 && muted(`${count(total, "thing")} to look at. When you are done, `, overview, " again.");
  };
  const list = pagedList({
    load: (page) => api.audit(exam, { ...page, dismissed }),
    row: (entry) => entryCard(exam, entry),
    frame: (rows) => el("ul", { class: "stack fixes" }, rows),
    empty: note("good", "Nothing to fix: no question stands out."),
    above,
  });
  return [list.element, advice];
}

/** @param {Exam} exam */
export function fixesView({ exam, items }) {
  const place = el("div", { class: "stack" });
  const dismissed = el("input", { type: "checkbox" });
  const load = () => fill(place, auditContent(exam, dismissed.checked));
  dismissed.addEventListener("change", load);
  load();
  const href = api.reportAddress({ kind: "bank", exam }, "owner");
  const report = items > 0 && linkButton(href, "Bank report");
  const csv = items > 0 && csvButton("fix list", api.inExam(exam, "audit"), () => ({ dismissed: dismissed.checked }));
  const lead = "Questions that may be wrong, worst first. No key changes unless you change it.";
  return [pageHeading("Fix list", lead, checkField("Show dismissed", dismissed), csv, report), place];
}

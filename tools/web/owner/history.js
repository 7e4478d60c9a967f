// A question's versions: what each one changed, and the ways back.

/** @import {ItemVersion} from "../shared/types.js" */
import { badge, card, deferred, finePrint, muted } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, dateTime } from "../shared/format.js";
import { undoButton } from "./changes.js";
import { differenceList } from "./differences.js";
import { compareVersions, itemVersions } from "./editor-api.js";

/**
 * @typedef {object} HistoryActions
 * @property {(version: number) => Promise<void>} open Puts an earlier version in the form.
 * @property {() => Promise<void>} undone
 */

/**
 * @param {{exam: string, id: string, newest: number}} question
 * @param {ItemVersion} entry
 * @param {HistoryActions} actions
 */
function versionRow({ exam, id, newest }, { version, made_at: madeAt, change, ...entry }, { open, undone }) {
  const answers = `${count(entry.responses, "answer")}${entry.counts || !entry.responses ? "" : ", left out of today’s statistics"}`;
  const comparison = el("div", { class: "stack" });
  const compare = async () => {
    const { differences } = await compareVersions(exam, id, version);
    const heading = el("p", {}, el("strong", {}, `From version ${version} to today`));
    fill(comparison, heading, differenceList(differences) || muted("They are alike."));
  };
  const isEarlier = version < newest;
  // An import is about many questions, so it is taken back where that can be seen.
  const isOwn = change?.undoable && ["edit", "key", "fix"].includes(change.kind);
  return el(
    "li",
    { class: "stack" },
    el(
      "div",
      {},
      el(
        "div",
        { class: "row" },
        el("h3", {}, `Version ${version}`),
        !isEarlier && badge("accent", "In use"),
        change?.undone_at && badge("neutral", "Undone"),
      ),
      el("p", {}, entry.summary),
      finePrint([madeAt && dateTime(madeAt), answers].filter(Boolean).join(" · ")),
    ),
    differenceList(entry.differences),
    (isOwn || isEarlier) &&
      el(
        "div",
        { class: "row" },
        change && isOwn && undoButton(exam, change.change, undone, `Undo version ${version}`),
        isEarlier && button("Compare with today", compare, { "aria-label": `Compare with today: version ${version}` }),
        isEarlier &&
          button("Start from this one", () => open(version), {
            "aria-label": `Start from this one: version ${version}`,
          }),
      ),
    comparison,
  );
}

/**
 * @param {string} exam
 * @param {string} id
 * @param {HistoryActions} actions
 */
export function historyCard(exam, id, actions) {
  const list = el("ol", { class: "rows versions" });
  const extend = async () => {
    const { results, total } = await itemVersions(exam, id, list.children.length);
    list.append(...results.map((entry) => versionRow({ exam, id, newest: total }, entry, actions)));
    more.hidden = list.children.length >= total;
  };
  const more = button("Show earlier versions", extend);
  return card("History", deferred(extend().then(() => [list, more])));
}

// The bar under the list of questions: what can be done with the selection, and then how to take that back.

/** @import {ItemFilters} from "../shared/types.js" */
/** @import {BulkAction, Selected} from "./catalogue-api.js" */
import { finePrint, focusOn } from "../shared/blocks.js";
import { button, field, form, submitButton } from "../shared/controls.js";
import { el, fill, uniqueId } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { notify } from "../shared/notices.js";
import { changeItems } from "./catalogue-api.js";
import { undoChange } from "./changes.js";
import { QuestionSelection } from "./selection.js";

/** @type {{action: BulkAction, label: string, asks: string, among: "topics" | "domains"}[]} */
const NAMED_ACTIONS = [
  { action: "tag", label: "Add topic", asks: "Topic to add", among: "topics" },
  { action: "untag", label: "Remove topic", asks: "Topic to remove", among: "topics" },
  { action: "move", label: "Move", asks: "Domain to move them to", among: "domains" },
];

export class BulkBar {
  element = el("div", { class: "bulk-bar", role: "group", "aria-label": "Changes to questions" });
  selection = new QuestionSelection(() => this.#draw());
  /** @type {Pick<ItemFilters, "topics" | "domains">} The names that are offered. */
  names = { topics: [], domains: [] };
  /** @type {HTMLElement | null} The latest change, with its Undo. */
  #done = null;
  #exam;
  #refresh;

  /**
   * @param {string} exam
   * @param {(namesChanged: boolean) => Promise<void>} refresh Shows the list as it now is.
   */
  constructor(exam, refresh) {
    this.#exam = exam;
    this.#refresh = refresh;
  }

  /**
   * @param {{action: BulkAction, name?: string}} wanted
   * @param {Selected} selected
   */
  async change(wanted, selected = this.selection.request) {
    const { change, summary, warnings, ...counts } = await changeItems(this.#exam, wanted, selected);
    if (change === null) {
      notify("Nothing changed: it was already so.");
      return;
    }
    const others = counts.selected - counts.changed;
    const words = [`${summary}.`, ...(others > 0 ? [`${count(others, "other")} needed no change.`] : []), ...warnings];
    this.selection.clear();
    await this.offerUndo(change, words.join(" "), wanted.name !== undefined);
  }

  /**
   * @param {number} change
   * @param {string} words What was done.
   */
  async offerUndo(change, words, namesChanged = false) {
    const undo = async () => {
      const { notes } = await undoChange(this.#exam, change);
      await this.#settle(el("p", {}, ["That was undone.", ...notes].join(" ")), namesChanged);
    };
    await this.#settle(el("div", { class: "line" }, el("p", {}, words), button("Undo", undo)), namesChanged);
  }

  /**
   * @param {HTMLElement} done
   * @param {boolean} namesChanged
   */
  async #settle(done, namesChanged) {
    await this.#refresh(namesChanged);
    this.#done = done;
    this.#draw();
    focusOn(done);
  }

  /** @param {(typeof NAMED_ACTIONS)[number]} named */
  #askName({ action, label, asks, among }) {
    const offered = this.names[among].map(({ name }) => name && el("option", { value: name }));
    const known = el("datalist", { id: uniqueId() }, offered);
    const name = el("input", { required: true, autocomplete: "off", list: known.id });
    const cancel = button("Cancel", () => this.#draw(), { class: "quiet" });
    const apply = () => this.change({ action, name: name.value });
    fill(
      this.element,
      finePrint(`${count(this.selection.size, "question")} selected`),
      form(apply, field(asks, name), known, el("div", { class: "row" }, submitButton(label), cancel)),
    );
    name.focus();
  }

  #draw() {
    const { size } = this.selection;
    const clear = button("Clear", () => this.selection.clear(), {
      class: "quiet",
      "aria-label": "Clear the selection",
    });
    const actions = [
      button("Retire", () => this.change({ action: "retire" })),
      button("Restore", () => this.change({ action: "restore" })),
      ...NAMED_ACTIONS.map((named) => button(`${named.label}…`, () => this.#askName(named))),
    ];
    const heading = el("div", { class: "row" }, el("strong", {}, `${count(size, "question")} selected`), clear);
    fill(
      this.element,
      size > 0 ? el("div", { class: "row apart" }, heading, el("div", { class: "row" }, actions)) : this.#done,
    );
  }
}

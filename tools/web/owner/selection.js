// Which questions are selected: those that were ticked, on any page, or all that match the search.

/** @import {Item, Page} from "../shared/types.js" */
/** @import {Selected} from "./catalogue-api.js" */
/** @import {Wanted} from "./paged-list.js" */
import { button, checkField } from "../shared/controls.js";
import { el } from "../shared/dom.js";
import { number } from "../shared/format.js";

export class QuestionSelection {
  /** @type {Set<string>} */
  #ticked = new Set();
  #allThatMatch = false;
  /** @type {Map<string, HTMLInputElement>} The boxes of the page on show. */
  #boxes = new Map();
  #pageBox = el("input", { type: "checkbox" });
  #total = 0;
  /** @type {Wanted} */
  #wanted = {};
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#pageBox.addEventListener("change", () => this.#tick([...this.#boxes.keys()], this.#pageBox.checked));
  }

  get size() {
    return this.#allThatMatch ? this.#total : this.#ticked.size;
  }

  /**
   * The server is told how many the owner saw, and changes nothing if others match by now.
   * @returns {Selected}
   */
  get request() {
    if (!this.#allThatMatch) {
      return { items: [...this.#ticked] };
    }
    return { ...this.#wanted, all: Object.keys(this.#wanted).length === 0, expected: this.#total };
  }

  /**
   * Starts a page, and gives the controls that stand over it. A new search drops the ticks, which it might hide.
   * @param {Page<Item>} page
   * @param {Wanted} wanted
   */
  startPage({ results, total }, wanted) {
    if (JSON.stringify(wanted) !== JSON.stringify(this.#wanted)) {
      this.clear();
    }
    [this.#wanted, this.#total] = [wanted, total];
    this.#boxes = new Map(results.map(({ id }) => [id, this.#newBox(id)]));
    this.#show();
    const selectAll = () => {
      this.#allThatMatch = true;
      this.#show();
    };
    const several = total > results.length;
    const label = `Select all ${number(total)}${Object.keys(wanted).length > 0 ? " that match" : ""}`;
    return (
      total > 0 &&
      el(
        "div",
        { class: "row select-all" },
        checkField(several ? "Select this page" : "Select all", this.#pageBox),
        several && button(label, selectAll, { class: "quiet" }),
      )
    );
  }

  /** @param {string} id On the page that was last started. */
  boxOf(id) {
    return this.#boxes.get(id);
  }

  clear() {
    this.#ticked.clear();
    this.#allThatMatch = false;
    this.#show();
  }

  /** @param {string} id */
  #newBox(id) {
    const box = el("input", { type: "checkbox", "aria-label": `Select ${id}` });
    box.addEventListener("change", () => this.#tick([id], box.checked));
    return box;
  }

  /**
   * @param {string[]} ids
   * @param {boolean} ticked
   */
  #tick(ids, ticked) {
    if (this.#allThatMatch) {
      this.#allThatMatch = false;
      this.#ticked = new Set(this.#boxes.keys());
    }
    ids.forEach((id) => (ticked ? this.#ticked.add(id) : this.#ticked.delete(id)));
    this.#show();
  }

  #show() {
    this.#boxes.forEach((box, id) => (box.checked = this.#allThatMatch || this.#ticked.has(id)));
    const ticks = [...this.#boxes.values()].filter((box) => box.checked).length;
    this.#pageBox.checked = ticks > 0 && ticks === this.#boxes.size;
    this.#pageBox.indeterminate = ticks > 0 && ticks < this.#boxes.size;
    this.#changed();
  }
}

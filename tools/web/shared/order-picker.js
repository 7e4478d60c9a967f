// Puts choices in order, with buttons that move a row up or down.

/** @import {Option, QuestionPart} from "./types.js" */
import { focusOn } from "./blocks.js";
import { el, fill, focusedElement } from "./dom.js";
import { icon } from "./icons.js";
import { announce } from "./notices.js";
import { richText } from "./rich-text.js";
import { choiceWords } from "./parts-picker.js";

export class OrderPicker {
  #places;
  #onPick;
  #rows;
  /** The labels as they stand. */
  #order;
  /** The order in which the rows first stand is no answer, until the learner keeps it. */
  #isGiven = false;
  #list = el("ol", { class: "options order" });
  #keep = el("button", { type: "button", onclick: () => this.#keepOrder() }, "Keep this order");

  /**
   * @param {QuestionPart[]} parts
   * @param {() => void} onPick
   */
  constructor(parts, onPick) {
    this.#places = parts.length;
    this.#onPick = onPick;
    this.#rows = new Map(parts[0].choices.map((choice) => [choice.label, this.#row(choice)]));
    this.#order = [...this.#rows.keys()];
    const spare = this.#order.length > parts.length ? ` Only the first ${parts.length} count.` : "";
    const lead = el("p", { class: "muted small" }, `Move the rows into order, with the first at the top.${spare}`);
    this.element = el("div", { class: "stack parts" }, lead, this.#list, this.#keep);
    this.#draw();
  }

  get picked() {
    return this.#isGiven ? this.#order.slice(0, this.#places) : [];
  }

  set picked(labels) {
    if (labels.join() !== this.picked.join()) {
      const rest = [...this.#rows.keys()].filter((label) => !labels.includes(label));
      this.#order = [...labels.map((label) => label || (rest.shift() ?? "")), ...rest];
      this.#isGiven = labels.length > 0;
      this.#draw();
    }
  }

  /**
   * The arrow keys move the row that has the focus.
   * @param {string} key
   */
  press(key) {
    const row = [...this.#rows.values()].find(({ element }) => element.contains(focusedElement()));
    const arrow = key === "ArrowUp" ? row?.up : key === "ArrowDown" ? row?.down : undefined;
    arrow?.click();
    return arrow !== undefined;
  }

  /** @param {Option} choice */
  #row(choice) {
    const words = choiceWords(choice);
    /** @type {(way: "up" | "down", step: number) => HTMLButtonElement} */
    const arrow = (way, step) => {
      const move = () => {
        this.#move(choice.label, step, words);
        control.focus();
      };
      const control = el("button", { type: "button", "aria-label": `Move ${way}: ${words}`, onclick: move }, icon(way));
      return control;
    };
    const [place, up, down] = [el("span", { class: "letter" }), arrow("up", -1), arrow("down", 1)];
    const element = el("li", { class: "option" }, place, richText(choice.text, choice.text_blocks), up, down);
    return { element, place, up, down };
  }

  /** @type {(label: string, step: number, words: string) => void} */
  #move(label, step, words) {
    const order = this.#order;
    const from = order.indexOf(label);
    const to = from + step;
    if (order[to]) {
      [order[from], order[to]] = [order[to], label];
      this.#give(`${words}: now in place ${to + 1} of ${order.length}`);
    }
  }

  #keepOrder() {
    this.#give("This order is your answer");
    focusOn(this.#list);
  }

  /** @param {string} news */
  #give(news) {
    this.#isGiven = true;
    this.#draw();
    announce(news);
    this.#onPick();
  }

  #draw() {
    const rows = this.#order.flatMap((label) => this.#rows.get(label) ?? []);
    rows.forEach(({ place, up, down }, index) => {
      fill(place, index < this.#places ? String(index + 1) : "–");
      up.ariaDisabled = String(index === 0);
      down.ariaDisabled = String(index === rows.length - 1);
    });
    fill(this.#list, ...rows.map((row) => row.element));
    this.#list.classList.toggle("given", this.#isGiven);
    this.#keep.hidden = this.#isGiven;
  }
}

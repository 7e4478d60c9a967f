// A case study with its questions: beside them on a wide screen, and above them, folding away, on a narrow one.

/** @import {Passage} from "../shared/types.js" */
import { el, fill, uniqueId } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { announce } from "../shared/notices.js";
import { richText } from "../shared/rich-text.js";

export class PassagePane {
  #text;
  #toggle;
  #scrolled = 0;

  /**
   * @param {Passage} passage
   * @param {"h2" | "h3"} level
   */
  constructor({ title, text, text_blocks: blocks }, level) {
    const heading = el(level, { id: uniqueId() }, title ?? "Case study");
    this.#text = el(
      "div",
      { id: uniqueId(), class: "passage-text", role: "group", "aria-labelledby": heading.id, tabindex: 0 },
      richText(text, blocks),
    );
    this.#toggle = el("button", { type: "button", "aria-controls": this.#text.id });
    this.#toggle.addEventListener("click", () => {
      this.notePlace();
      this.setOpen(this.element.classList.contains("folded"));
      this.element.scrollIntoView({ block: "nearest" });
    });
    const names = el("div", {}, title && el("p", { class: "eyebrow" }, "Case study"), heading);
    this.element = el("div", { class: "passage" }, el("header", {}, names, this.#toggle), this.#text);
    this.setOpen(false);
  }

  /** Browsers forget how far an element was scrolled once it is hidden or taken off the page. */
  notePlace() {
    if (this.#text.clientHeight > 0) {
      this.#scrolled = this.#text.scrollTop;
    }
  }

  /**
   * Also returns to the noted place. A wide screen shows the text either way.
   * @param {boolean} open
   */
  setOpen(open) {
    this.element.classList.toggle("folded", !open);
    this.#toggle.setAttribute("aria-expanded", String(open));
    const label = el("span", {}, open ? "Hide" : "Read", el("span", { class: "unseen" }, " the case study"));
    fill(this.#toggle, label, icon(open ? "up" : "down"));
    this.#text.scrollTop = this.#scrolled;
  }
}

/**
 * Shows a session's screens, each with its case study if it has one. That is open when it is first met.
 * @param {(screen: HTMLElement) => void} show
 * @returns {(screen: HTMLElement, passage?: Passage | null) => void}
 */
export function withCaseStudies(show) {
  /** @type {Map<string, PassagePane>} */
  const panes = new Map();
  /** @type {PassagePane | undefined} */
  let onScreen;
  return (screen, passage) => {
    const before = onScreen;
    before?.notePlace();
    if (!passage?.text) {
      onScreen = undefined;
      show(screen);
      return;
    }
    const isNew = !panes.has(passage.id);
    onScreen = panes.get(passage.id) ?? new PassagePane(passage, "h2");
    panes.set(passage.id, onScreen);
    show(el("div", { class: "case-study" }, onScreen.element, screen));
    onScreen.setOpen(isNew);
    if (onScreen !== before) {
      announce(
        `This question is about the case study ${passage.title ? `“${passage.title}” ` : ""}that stands before it.`,
      );
    }
  };
}

// One element's shadow tree, in which the learner's screens stand as they do on their own page. It leaves the site's
// address and title alone, and moves the focus only while it has it.

/** @import {Child} from "../shared/dom.js" */
import { el, fill } from "../shared/dom.js";
import { guardAgainstDoubleTaps } from "../shared/double-tap.js";
import { clearNotice, noticeRegions } from "../shared/notices.js";
import { segmentsOf } from "../shared/shell.js";
import { surface, useSurface } from "../shared/surface.js";
import { followSite } from "./palette.js";

/** Fires "finished" when any element's session has ended. */
export const progress = new EventTarget();

export class ElementFrame {
  #main = el("section", { class: "main", tabindex: -1 }, el("p", { class: "loading" }, "Loading…"));
  #body = el("div", { class: "body" }, this.#main);
  #onAddress;

  /**
   * @param {HTMLElement} host
   * @param {{sheets: CSSStyleSheet[], colour: string | null, level: number, onAddress: (to: string[]) => unknown}} parts
   *   `colour` is the owner's, and `level` that of a screen's first heading among the site's.
   * @param {AbortSignal} signal
   */
  constructor(host, { sheets, colour, level, onAddress }, signal) {
    this.host = host;
    this.#onAddress = onAddress;
    const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    const root = el("div", { class: "root" }, this.#body);
    shadow.adoptedStyleSheets = sheets;
    shadow.replaceChildren(root);
    followSite(host, root, colour, signal);
    guardAgainstDoubleTaps(root, this.#main, signal);
    this.#keepHeadingsAt(level);
    this.#keepLinksAndKeys();
    this.#takeNotices();
  }

  /** @param {Child[]} content */
  show(...content) {
    const isInUse = this.host.matches(":focus-within");
    fill(this.#main, ...content);
    if (isInUse) {
      (this.#main.querySelector("h1") ?? this.#main).focus({ preventScroll: true });
      if (this.host.getBoundingClientRect().top < 0) {
        this.host.scrollIntoView({ block: "start" });
      }
    }
  }

  /** @param {string} address */
  go(address) {
    this.#onAddress(segmentsOf(address));
  }

  /** @param {string} address An element has no history, so this is the same. */
  replace(address) {
    this.go(address);
  }

  /**
   * Tells the site and the other elements.
   * @param {{exam: string, session: string}} detail
   */
  announceFinish(detail) {
    progress.dispatchEvent(new Event("finished"));
    this.host.dispatchEvent(new CustomEvent("ogive-finished", { bubbles: true, composed: true, detail }));
  }

  /** @param {number} level */
  #keepHeadingsAt(level) {
    const renumber = () => {
      for (const heading of this.#body.querySelectorAll("h1, h2, h3")) {
        heading.setAttribute("aria-level", String(Math.min(Number(heading.localName[1]) + level - 1, 6)));
      }
    };
    new MutationObserver(renumber).observe(this.#body, { childList: true, subtree: true });
  }

  #keepLinksAndKeys() {
    this.#body.addEventListener("click", (event) => {
      const address = event.target instanceof Element && event.target.closest('a[href^="#/"]')?.getAttribute("href");
      if (address) {
        event.preventDefault();
        event.stopPropagation();
        this.go(address);
      }
    });
    // A site cannot see that a box in here is being typed in, and would take the letters for its own shortcuts.
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
      this.#body.addEventListener(type, (event) => {
        if (!["Escape", "Tab"].includes(event.key) && !event.ctrlKey && !event.metaKey) {
          event.stopPropagation();
        }
      });
    }
  }

  #takeNotices() {
    noticeRegions(this.#body);
    const take = () => {
      if (surface() !== this.#body) {
        clearNotice();
        useSurface(this.#body);
      }
    };
    for (const use of ["pointerdown", "focusin", "click"]) {
      this.#body.addEventListener(use, take, { capture: true });
    }
    if (surface() === document.body || !surface().isConnected) {
      useSurface(this.#body);
    }
  }
}

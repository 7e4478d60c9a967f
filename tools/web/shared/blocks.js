// The pieces that views are laid out with.

/** @import {Child} from "./dom.js" */
import { el, fill } from "./dom.js";
import { number, sentence } from "./format.js";

const ROWS_AT_ONCE = 50;

/** @type {WeakMap<Element, Promise<void>>} For each "Loading…", when it is replaced. */
const arrivals = new WeakMap();

/**
 * @param {string} title
 * @param {Child} lead
 * @param {Child[]} actions
 */
export function pageHeading(title, lead, ...actions) {
  const words = el("div", {}, el("h1", { tabindex: -1 }, title), lead && muted(lead));
  return el("div", { class: "page-heading" }, words, actions.length > 0 && el("div", { class: "row" }, ...actions));
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) => el("section", { class: "card" }, el("h2", {}, title), ...children);

/** @type {(tone: string, ...label: Child[]) => HTMLElement} */
export const badge = (tone, ...label) => el("span", { class: `badge ${tone}` }, ...label);

/** @type {(tone: string, ...children: Child[]) => HTMLElement} */
export const note = (tone, ...children) => el("div", { class: `note ${tone}` }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const muted = (...children) => el("p", { class: "muted" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const finePrint = (...children) => el("p", { class: "muted small" }, ...children);

/** @type {(href: string, label: string) => HTMLElement} */
export const linkButton = (href, label) => el("a", { class: "button", href }, label);

/**
 * What it opens is brought into view, clear of any bar at the screen's edge.
 * @type {(summary: string, content: Child) => HTMLElement}
 */
export function disclosure(summary, content) {
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    details.open = !details.open;
    details.scrollIntoView({ block: "nearest" });
  };
  const details = el("details", {}, el("summary", { onclick: toggle }, summary), content);
  return details;
}

/** @param {string[]} lines */
export function bullets(lines) {
  const entries = lines.map((line) => el("li", {}, line));
  return el("ul", { class: "bullets" }, entries);
}

/** @param {{label: string, value: number, tone?: string}[]} entries */
export function figures(entries) {
  const tiles = entries.map(({ label, value, tone = "accent" }) =>
    el("div", { class: tone }, el("dt", {}, label), el("dd", {}, number(value))),
  );
  return el("dl", { class: "figures" }, tiles);
}

/**
 * A place that fills when its content arrives, so that a slow part holds up no other.
 * @param {Promise<Child>} content
 */
export function deferred(content) {
  const waiting = el("p", { class: "loading" }, "Loading…");
  const place = el("div", { class: "stack" }, waiting);
  const arrival = content.then(
    (child) => fill(place, child),
    (error) => fill(place, note("bad", sentence(error))),
  );
  arrivals.set(waiting, arrival);
  return place;
}

/**
 * Waits until every deferred place within the content is filled.
 * @param {Child[]} content
 */
export function loaded(content) {
  const waiting = content
    .flat()
    .flatMap((part) => (part instanceof Element ? [...part.querySelectorAll(".loading")] : []));
  return Promise.all(waiting.map((element) => arrivals.get(element)));
}

/**
 * A list that draws a few rows at a time, so that thousands stay quick.
 * @template Entry
 * @param {Entry[]} entries
 * @param {(entry: Entry) => HTMLElement} row Makes an <li>.
 */
export function longList(entries, row, className = "rows", atOnce = ROWS_AT_ONCE) {
  const list = el("ul", { class: className });
  const more = el("button", { type: "button" });
  const extend = () => {
    const rows = entries.slice(list.children.length, list.children.length + atOnce).map(row);
    list.append(...rows);
    more.hidden = list.children.length === entries.length;
    fill(more, `Show more (${number(entries.length - list.children.length)} left)`);
    return rows[0];
  };
  more.addEventListener("click", () => focusOn(extend()));
  extend();
  return el("div", { class: "stack" }, list, more);
}

/**
 * Moves the keyboard and screen readers to something that is not a control.
 * @param {HTMLElement} element
 */
export function focusOn(element) {
  element.tabIndex = -1;
  element.focus();
}

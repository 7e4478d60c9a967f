// A list of any length. The server searches, filters and counts, and the page holds one page of it at a time.

/** @import {Child} from "../shared/dom.js" */
import { focusOn, muted, note } from "../shared/blocks.js";
import { button, field, select } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { number, sentence } from "../shared/format.js";

const TYPING_PAUSE_MS = 200;

/**
 * @typedef {object} Filter A drop-down, to which "All" is added.
 * @property {string} name Its name in the query.
 * @property {string} label
 * @property {[value: string, label: string][]} choices
 */

/** @typedef {{results: any[], total: number | null, next_offset?: number | null}} Listed A total may be unknown. */
/** @typedef {Record<string, string>} Wanted `search` and each filter's value, as far as they are not empty. */

/**
 * @template {Listed} Reply
 * @typedef {object} Settings
 * @property {(query: import("../shared/http.js").Query) => Promise<Reply>} load Gets what is wanted, limit and offset.
 * @property {(entry: Reply["results"][number]) => HTMLElement} row Makes an <li>.
 * @property {string} [search] The label of the search box. Without one there is no box.
 * @property {Filter[]} [filters]
 * @property {Wanted} [wanted] What the box and the filters start with.
 * @property {Child} [empty] Shown when the list is empty though nothing is searched for.
 * @property {(reply: Reply, wanted: Wanted) => Child} [above] Drawn over the rows of each page.
 * @property {(rows: HTMLElement[]) => HTMLElement} [frame] Holds the rows, if a plain list will not do.
 * @property {number} [pageSize]
 */

/**
 * `reload` fetches the page on show again, as after a change to one of its rows.
 * @template {Listed} Reply
 * @param {Settings<Reply>} settings
 */
export function pagedList(settings) {
  const {
    load,
    row,
    search,
    filters = [],
    above,
    empty = muted("There is nothing here yet."),
    pageSize = 50,
  } = settings;
  const frame = settings.frame ?? ((rows) => el("ul", { class: "rows" }, rows));
  const controls = [
    ...(search ? [{ name: "search", label: search, input: el("input", { type: "search" }) }] : []),
    ...filters.map(({ name, label, choices }) => ({ name, label, input: select([["", "All"], ...choices]) })),
  ];
  controls.forEach(({ name, input }) => (input.value = settings.wanted?.[name] ?? ""));
  const tally = el("p", { class: "muted small", role: "status" });
  const body = el("div", { class: "stack" }, el("p", { class: "loading" }, "Loading…"));
  let [offset, latest, timer] = [0, 0, 0];

  /** @type {(label: string, to: number, possible: boolean) => HTMLElement} */
  const turner = (label, to, possible) =>
    button(label, () => go(to).then(() => focusOn(tally)), { disabled: !possible });

  /** @type {(reply: Reply, wanted: Wanted) => void} */
  const draw = (reply, wanted) => {
    const { results, total } = reply;
    const [end, narrowed] = [offset + results.length, Object.keys(wanted).length > 0];
    const more = total === null ? Boolean(reply.next_offset) : end < total;
    const paged = more || offset > 0;
    const range = `${number(offset + 1)}–${number(end)}${total === null ? "" : ` of ${number(total)}`}`;
    fill(tally, paged ? range : narrowed ? `${number(end)} found` : end > 0 && `${number(end)} in all`);
    const turners = [turner("Previous", offset - pageSize, offset > 0), turner("Next", end, more)];
    fill(
      body,
      above?.(reply, wanted),
      end > 0 ? frame(results.map(row)) : narrowed ? muted("Nothing matches. Try fewer words or filters.") : empty,
      paged && el("div", { class: "row end" }, turners),
    );
  };

  /** @type {(to: number) => Promise<void>} */
  const go = async (to) => {
    const turn = (latest += 1);
    const values = controls.map(({ name, input }) => [name, name === "search" ? input.value.trim() : input.value]);
    const wanted = Object.fromEntries(values.filter(([, value]) => value));
    body.setAttribute("aria-busy", "true");
    const reply = await load({ ...wanted, limit: pageSize, offset: to }).catch((error) => sentence(error));
    if (turn !== latest) {
      return;
    }
    if (typeof reply === "string") {
      fill(tally);
      fill(body, note("bad", reply));
    } else if (reply.results.length === 0 && to > 0) {
      // The list has shrunk since the page was turned.
      return go(Math.max(0, Math.ceil((reply.total ?? to) / pageSize) - 1) * pageSize);
    } else {
      offset = to;
      draw(reply, wanted);
    }
    body.removeAttribute("aria-busy");
  };

  const narrow = (/** @type {Event} */ { target }) => {
    clearTimeout(timer);
    latest += 1;
    body.setAttribute("aria-busy", "true");
    timer = window.setTimeout(() => go(0), target instanceof HTMLInputElement ? TYPING_PAUSE_MS : 0);
  };
  const fields = controls.map(({ label, input }) => field(label, input));
  const bar = fields.length > 0 && el("div", { class: "columns", oninput: narrow }, fields);
  go(0);
  return { element: el("div", { class: "stack paged" }, bar, tally, body), reload: () => go(offset) };
}

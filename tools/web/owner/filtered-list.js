// A long list with a search box and drop-down filters.

import { longList } from "../shared/blocks.js";
import { field, select } from "../shared/controls.js";
import { el, fill } from "../shared/dom.js";
import { number } from "../shared/format.js";

/**
 * @template Entry
 * @param {Entry[]} entries
 * @param {object} settings
 * @param {(entry: Entry) => string} settings.text What a search looks through.
 * @param {Record<string, (entry: Entry) => string | null>} settings.facets By label; one shows if its values differ.
 * @param {(entry: Entry) => HTMLElement} settings.row
 */
export function filteredList(entries, { text, facets, row }) {
  const search = el("input", { type: "search" });
  const filters = Object.entries(facets).flatMap(([label, valueOf]) => {
    const values = new Set(entries.map(valueOf));
    const named = [...values].flatMap((value) => (value ? [value] : [])).sort();
    const picker = select([["", "All"], ...named.map((value) => /** @type {[string, string]} */ ([value, value]))]);
    return values.size > 1 ? [{ label, valueOf, picker }] : [];
  });
  const [tally, list] = [el("p", { class: "muted small", role: "status" }), el("div")];
  const apply = () => {
    const wanted = search.value.trim().toLowerCase();
    const kept = entries.filter(
      (entry) =>
        filters.every(({ picker, valueOf }) => !picker.value || picker.value === valueOf(entry)) &&
        text(entry).toLowerCase().includes(wanted),
    );
    fill(tally, `${number(kept.length)} of ${number(entries.length)}`);
    fill(list, longList(kept, row));
  };
  apply();
  const fields = [field("Search", search), ...filters.map(({ label, picker }) => field(label, picker))];
  return el("div", { class: "stack" }, el("div", { class: "columns", oninput: apply }, fields), tally, list);
}

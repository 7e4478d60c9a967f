// Tables as files for a spreadsheet.

/** @import {Query} from "../shared/http.js" */
import { button, download } from "../shared/controls.js";
import { request } from "../shared/http.js";

/** Tells a spreadsheet that the file is UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * A CSV file that spreadsheets open as UTF-8, and in which no cell can run as a formula.
 * @param {string[][]} rows
 */
export function csvFile(rows) {
  const cell = (/** @type {string} */ text) => `"${text.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}

/**
 * A button that downloads the whole of a list, however little of it the page shows.
 * @param {string} name What it lists, such as "questions". It also names the file.
 * @param {string} path The list's route.
 * @param {() => Query} filters As they stand when the button is pressed.
 */
export function csvButton(name, path, filters = () => ({})) {
  const save = async () => {
    const query = { ...filters(), limit: undefined, offset: undefined, format: "csv" };
    const text = await request("GET", path, { query });
    download(`${name.replaceAll(" ", "-")}.csv`, new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }));
  };
  return button("Download CSV", save, { class: "quiet", "aria-label": `Download CSV of ${name}` });
}

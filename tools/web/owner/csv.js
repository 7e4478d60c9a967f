/**
 * A CSV file that spreadsheets open as UTF-8, and in which no cell can run as a formula.
 * @param {string[][]} rows
 */
export function csvFile(rows) {
  const cell = (/** @type {string} */ text) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  return new Blob(["\uFEFF", ...lines], { type: "text/csv" });
}

// The bank report's table (search, sort, paging) and each question's option curves.
(() => {
  "use strict";

  const ROWS_AT_FIRST = 25;
  const ROWS_PER_STEP = 250;
  const PLOT = { left: 42, right: 320, top: 10, bottom: 170 };

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {HTMLElement} opener */
  const contentOf = (opener) => /** @type {HTMLTemplateElement} */ (byId(`item-${opener.dataset.item}`)).content;

  /**
   * @param {Element} parent
   * @param {string} name
   * @param {Record<string, string | number>} attributes
   */
  function draw(parent, name, attributes, text = "") {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [attribute, value] of Object.entries(attributes)) {
      shape.setAttribute(attribute, String(value));
    }
    shape.textContent = text;
    return parent.appendChild(shape);
  }

  /** @param {number} percent */
  const heightOf = (percent) => PLOT.bottom - (percent / 100) * (PLOT.bottom - PLOT.top);

  /** @param {HTMLElement[]} options The list entries that have a curve. */
  function curveChart(options) {
    const lines = options.map((option) => ({
      name: option.querySelector("b")?.textContent ?? "",
      classes: option.className,
      shares: (option.dataset.curve ?? "").split(" ").map(Number),
    }));
    const chart = Object.assign(document.createElement("div"), { className: "chart" });
    const described = lines.map((line) => `${line.name}: ${line.shares.join("%, ")}%`).join(". ");
    const label = `Share of learners, weakest to strongest. ${described}`;
    const svg = draw(chart, "svg", { class: "curves", viewBox: "0 0 350 195", role: "img", "aria-label": label });
    for (const percent of [0, 50, 100]) {
      const y = heightOf(percent);
      draw(svg, "line", { class: percent === 0 ? "axis" : "grid", x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });
      draw(svg, "text", { x: PLOT.left - 6, y: y + 4, "text-anchor": "end" }, `${percent}%`);
    }
    draw(svg, "text", { x: PLOT.left, y: PLOT.bottom + 18 }, "Weakest learners");
    draw(svg, "text", { x: PLOT.right, y: PLOT.bottom + 18, "text-anchor": "end" }, "Strongest");
    const last = lines[0].shares.length - 1;
    let lowestFree = Infinity; // Names are stacked from the bottom, so that none hides another.
    for (const line of lines.sort((one, other) => one.shares[last] - other.shares[last])) {
      const step = (PLOT.right - PLOT.left) / last;
      const points = line.shares.map((share, band) => `${PLOT.left + band * step},${heightOf(share)}`);
      draw(svg, "polyline", { class: line.classes, points: points.join(" ") });
      lowestFree = Math.min(lowestFree - 12, heightOf(line.shares[last]) + 4);
      draw(svg, "text", { class: `name ${line.classes}`, x: PLOT.right + 8, y: lowestFree }, line.name);
    }
    return chart;
  }

  /** @param {HTMLElement} opener */
  function questionPanel(opener) {
    const panel = Object.assign(document.createElement("div"), { className: "question columns" });
    panel.append(contentOf(opener).cloneNode(true));
    const options = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("[data-curve]")]);
    if (options.length > 0) {
      panel.append(curveChart(options));
    }
    return panel;
  }

  for (const details of document.querySelectorAll("details")) {
    const fill = () => {
      if (details.open && details.dataset.item && details.childElementCount === 1) {
        details.append(questionPanel(details));
      }
    };
    details.addEventListener("toggle", fill);
    fill();
  }

  const table = /** @type {HTMLTableElement} */ (byId("questions").querySelector("table"));
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const headings = [...table.rows[0].cells];
  const entries = [...table.tBodies[0].rows].map((row) => ({
    row,
    opener: /** @type {HTMLElement} */ (row.querySelector("button")),
    words: "",
    key: /** @type {string | number | null} */ (null),
    panel: /** @type {HTMLElement | null} */ (null),
  }));
  /** @typedef {typeof entries[number]} Entry */
  let limit = ROWS_AT_FIRST;

  /** @param {Entry} entry */
  function wordsOf(entry) {
    const parts = [...entry.row.cells].slice(0, 3).map((cell) => cell.textContent);
    return (entry.words ||= [...parts, contentOf(entry.opener).textContent].join(" ").toLowerCase());
  }

  function showRows() {
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = entries.filter((entry) => terms.every((term) => wordsOf(entry).includes(term)));
    const shown = found.slice(0, limit);
    table.tBodies[0].replaceChildren(...shown.flatMap(({ row, panel }) => (panel ? [row, panel] : [row])));
    byId("found").textContent = `Showing ${shown.length} of ${found.length.toLocaleString("en")}`;
    byId("more").hidden = shown.length === found.length;
  }

  /** @param {Entry} entry */
  function togglePanel(entry) {
    entry.opener.setAttribute("aria-expanded", String(!entry.panel));
    if (entry.panel) {
      entry.panel.remove();
      entry.panel = null;
      return;
    }
    const row = document.createElement("tr");
    Object.assign(row.insertCell(), { colSpan: headings.length }).append(questionPanel(entry.opener));
    entry.row.after(row);
    entry.panel = row;
  }

  /** @param {HTMLTableCellElement} heading */
  function sortBy(heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) {
      other.removeAttribute("aria-sort");
    }
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const numeric = heading.classList.contains("number");
    for (const entry of entries) {
      const text = (entry.row.cells[heading.cellIndex].textContent ?? "").trim();
      entry.key = text === "" || text === "–" ? null : numeric ? parseFloat(text.replaceAll(",", "")) : text;
    }
    const collator = new Intl.Collator("en", { numeric: true });
    entries.sort(({ key: one }, { key: other }) => {
      if (one === null || other === null) {
        return Number(one === null) - Number(other === null);
      } // Blanks go last.
      return direction * (numeric ? Number(one) - Number(other) : collator.compare(String(one), String(other)));
    });
    showRows();
  }

  for (const heading of headings) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => sortBy(heading));
  }
  for (const entry of entries) {
    entry.opener.addEventListener("click", () => togglePanel(entry));
  }
  search.addEventListener("input", () => {
    limit = ROWS_AT_FIRST;
    showRows();
  });
  byId("more").addEventListener("click", () => {
    limit += ROWS_PER_STEP;
    showRows();
  });
  showRows();
  byId("questions").classList.add("paged");
})();

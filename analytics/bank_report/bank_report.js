// The bank report's table (search, sort, paging) and each question's option curves.
(() => {
  "use strict";

  const ROWS_AT_FIRST = 25;
  const ROWS_PER_STEP = 250;
  const PLOT = { left: 42, right: 320, top: 10, bottom: 170 };
  const MODEL_EDGE = 2.5; // Modelled curves reach this many standard deviations each way.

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

  /** @param {string | undefined} text */
  const numbersIn = (text) => text?.split(" ").map(Number) ?? [];

  /**
   * Lines are the model's curves, with the observed shares as dots. Without a model they join the observed shares.
   * @param {HTMLElement} list
   */
  function curveChart(list) {
    const modelled = list.querySelector("[data-model]") !== null;
    const entries = /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[data-model], [data-curve]")]);
    const lines = entries.map((entry) => ({
      name: entry.querySelector("b")?.textContent ?? "",
      classes: entry.className,
      shares: numbersIn(modelled ? entry.dataset.model : entry.dataset.curve),
      dots: modelled ? numbersIn(entry.dataset.curve) : [],
    }));
    const chart = Object.assign(document.createElement("div"), { className: "chart" });
    const described = lines.map(
      (line) => `${line.name}: ${(line.shares.length ? line.shares : line.dots).join("%, ")}%`,
    );
    const label = `Share of learners, weakest to strongest. ${described.join(". ")}`;
    const svg = draw(chart, "svg", { class: "curves", viewBox: "0 0 350 195", role: "img", "aria-label": label });
    for (const percent of [0, 50, 100]) {
      const y = heightOf(percent);
      draw(svg, "line", { class: percent === 0 ? "axis" : "grid", x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });
      draw(svg, "text", { x: PLOT.left - 6, y: y + 4, "text-anchor": "end" }, `${percent}%`);
    }
    draw(svg, "text", { x: PLOT.left, y: PLOT.bottom + 18 }, "Weakest learners");
    draw(svg, "text", { x: PLOT.right, y: PLOT.bottom + 18, "text-anchor": "end" }, "Strongest");
    const bands = numbersIn(list.dataset.bands).map((level) => Math.max(-1, Math.min(1, level / MODEL_EDGE)));
    const drawn = lines.filter((line) => line.shares.length > 0);
    const last = drawn[0].shares.length - 1;
    let lowestFree = Infinity; // Names are stacked from the bottom, so that none hides another.
    for (const line of drawn.sort((one, other) => one.shares[last] - other.shares[last])) {
      const step = (PLOT.right - PLOT.left) / last;
      const points = line.shares.map((share, band) => `${PLOT.left + band * step},${heightOf(share)}`);
      draw(svg, "polyline", { class: line.classes, points: points.join(" ") });
      lowestFree = Math.min(lowestFree - 12, heightOf(line.shares[last]) + 4);
      draw(svg, "text", { class: `name ${line.classes}`, x: PLOT.right + 8, y: lowestFree }, line.name);
    }
    for (const line of lines) {
      line.dots.forEach((share, band) => {
        const cx = PLOT.left + ((bands[band] + 1) / 2) * (PLOT.right - PLOT.left);
        draw(svg, "circle", { class: line.classes.replace("key", ""), cx, cy: heightOf(share), r: 3.5 });
      });
    }
    if (modelled) {
      const textContent = `Lines: as the model has it.${lines.some((line) => line.dots.length > 0) ? " Dots: as learners answered." : ""}`;
      chart.append(Object.assign(document.createElement("p"), { className: "muted small", textContent }));
    }
    return chart;
  }

  /** @param {HTMLElement} opener */
  function questionPanel(opener) {
    const panel = Object.assign(document.createElement("div"), { className: "question columns" });
    panel.append(contentOf(opener).cloneNode(true));
    const passage = panel.querySelector("details");
    passage?.append(
      /** @type {HTMLTemplateElement} */ (byId(`passage-${passage.dataset.passage}`)).content.cloneNode(true),
    );
    const lists = /** @type {HTMLElement[]} */ ([
      ...panel.querySelectorAll(".options:has([data-model], [data-curve])"),
    ]);
    if (lists.length > 0) {
      panel.appendChild(document.createElement("div")).append(...lists.map(curveChart));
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

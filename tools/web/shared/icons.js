// Line icons on a 24 × 24 grid. Each stands beside words that say the same, so screen readers skip them.

import { svg } from "./dom.js";

const PATHS = {
  adaptive: "M3 19c6 0 7-3 9-7s3-7 9-7M3 3v18h18",
  back: "M15 5l-7 7 7 7",
  bookmark: "M6 3h12v18l-6-4.5L6 21z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3.5 2",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M6 6l12 12M18 6L6 18",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7 10.5l5 5 5-5M4 20h16",
  flag: "M5 21V4h13l-2.5 4.5L18 13H5",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  mock: "M6 3h9l4 4v14H6zM9.5 12h6M9.5 16h6M14 3v5h5",
  next: "M9 5l7 7-7 7",
  note: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  partly: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 4v16M12 9h7M12 15h7",
  practice: "M4 11a8 8 0 0114-4.5L20 9M20 4v5h-5M20 13a8 8 0 01-14 4.5L4 15M4 20v-5h5",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7 9.5l5-5 5 5M4 20h16",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

// A picture in a text, and its enlargement. It is only ever an img, in which an SVG can run no script and fetch nothing.

import { el } from "./dom.js";
import { surface } from "./surface.js";

/** A narrower one fits any phone as it is, and may be a symbol within a sentence. */
const LARGE_PIXELS = 240;

/** @param {HTMLImageElement} small */
function enlarge({ src, alt, clientWidth: shown, naturalWidth: natural }) {
  const large = el("img", { src, alt, width: Math.round(Math.min(Math.max(natural, 1.5 * shown), 3 * shown)) });
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "enlarged", "aria-label": alt },
    el("button", { type: "button", onclick: close }, "Close"),
    el("div", { role: "group", "aria-label": "Enlarged picture", tabindex: 0 }, large),
  );
  addEventListener("hashchange", close);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  surface().append(dialog);
  dialog.showModal();
}

/**
 * A tap enlarges it, except in an option, which a tap picks. A large one also has a button.
 * @param {string | undefined} src
 * @param {string} description
 */
export function picture(src, description) {
  const image = el("img", { src, alt: description || "Figure" });
  const open = () => enlarge(image);
  const attributes = { type: "button", class: "quiet enlarge", "aria-label": `Enlarge: ${image.alt}`, hidden: true };
  const control = el("button", { ...attributes, onclick: open });
  image.addEventListener("click", () => image.closest("label") || open());
  image.addEventListener("load", () => {
    // An SVG may have no width of its own.
    control.hidden = Math.max(image.naturalWidth || Infinity, image.clientWidth) < LARGE_PIXELS;
  });
  return el("span", {}, image, control);
}

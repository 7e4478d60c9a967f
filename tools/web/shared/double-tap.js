// The second tap of a double tap, or click of a double click, must not land on whatever the first one brought up. So
// whenever the screen changes, the spot that was last tapped is covered for a moment. The rest of the screen and the
// keyboard work at once. A cover, unlike a dropped event, can be seen by tools that drive the page, which wait for it.

import { el } from "./dom.js";

const COVER_MS = 400;

/**
 * @param {HTMLElement} page
 * @param {PointerEvent} tap
 */
function cover(page, { clientX, clientY }) {
  // Neither may move the focus or become a click, even if the finger lifts after the cover has gone.
  const ignore = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  const element = el("div", { class: "tap-cover", onmousedown: ignore, ontouchend: ignore });
  element.style.left = `${clientX}px`;
  element.style.top = `${clientY}px`;
  // Nothing outside an open dialog can lie over it.
  (page.querySelector("dialog[open]") ?? page).append(element);
  element.animate(null, COVER_MS).onfinish = () => element.remove();
}

/**
 * A change of screen is new content in `main`, or a dialog or a disclosure that opens or closes.
 * @param {HTMLElement} page
 * @param {HTMLElement} main Within it.
 * @param {AbortSignal} [signal] Ends the guard.
 */
export function guardAgainstDoubleTaps(page, main, signal) {
  /** @type {PointerEvent | null} */
  let lastTap = null;
  const noteTap = (/** @type {PointerEvent} */ tap) => (lastTap = tap.composedPath().includes(page) ? tap : null);
  addEventListener("pointerup", noteTap, { capture: true, signal });
  addEventListener("keydown", () => (lastTap = null), { capture: true, signal });
  const changes = new MutationObserver(() => lastTap && cover(page, lastTap));
  changes.observe(main, { childList: true });
  changes.observe(page, { subtree: true, attributeFilter: ["open"] });
  signal?.addEventListener("abort", () => changes.disconnect());
}

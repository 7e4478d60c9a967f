// The second tap of a double tap, or click of a double click, must not land on whatever the first one brought up. So
// whenever the screen changes, the spot that was last tapped is covered for a moment. The rest of the screen and the
// keyboard work at once. A cover, unlike a dropped event, can be seen by tools that drive the page, which wait for it.

import { byId, el } from "./dom.js";

const COVER_MS = 400;

/** @param {PointerEvent} tap */
function cover({ clientX, clientY }) {
  // Neither may move the focus or become a click, even if the finger lifts after the cover has gone.
  const ignore = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  const element = el("div", { class: "tap-cover", onmousedown: ignore, ontouchend: ignore });
  element.style.left = `${clientX}px`;
  element.style.top = `${clientY}px`;
  // Nothing outside an open dialog can lie over it.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.animate(null, COVER_MS).onfinish = () => element.remove();
}

/** A change of screen is new content in `main`, or a dialog or a disclosure that opens or closes. */
export function guardAgainstDoubleTaps() {
  /** @type {PointerEvent | null} */
  let lastTap = null;
  addEventListener("pointerup", (event) => (lastTap = event), { capture: true });
  addEventListener("keydown", () => (lastTap = null), { capture: true });
  const changes = new MutationObserver(() => lastTap && cover(lastTap));
  changes.observe(byId("main"), { childList: true });
  changes.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

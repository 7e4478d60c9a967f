// What the page tells its user outside the current view: confirmations, errors and the state of the connection.

/** @import {ApiError} from "./http.js" */
import { el, fill } from "./dom.js";
import { sentence } from "./format.js";
import { icon } from "./icons.js";
import { surface } from "./surface.js";

const CONFIRMATION_MS = 6000;

/** @typedef {{connection: HTMLElement, toasts: HTMLElement, announcements: HTMLElement}} Regions */

/** @type {WeakMap<HTMLElement, Regions>} */
const regionsByPlace = new WeakMap();
/** @type {HTMLElement | undefined} Where trouble with the connection is being shown. */
let troubled;

/**
 * Call it before the first notice, since screen readers follow only regions that were there already.
 * @param {HTMLElement} place
 */
export function noticeRegions(place = surface()) {
  let regions = regionsByPlace.get(place);
  if (!regions) {
    regions = {
      connection: el("div", { class: "connection", role: "status" }),
      toasts: el("div", { class: "toasts", "aria-live": "polite" }),
      announcements: el("div", { class: "unseen", "aria-live": "polite" }),
    };
    regionsByPlace.set(place, regions);
    place.append(...Object.values(regions));
  }
  return regions;
}

/**
 * A confirmation goes by itself; anything else stays until it is closed or the user does something new.
 * @param {string} message
 * @param {"good" | "warning" | "bad"} tone
 */
export function notify(message, tone = "good") {
  const close = el("button", { class: "quiet", "aria-label": "Close", onclick: clearNotice }, icon("cross"));
  const toast = el("div", { class: `toast ${tone}` }, el("p", {}, message), close);
  fill(noticeRegions().toasts, toast);
  if (tone === "good") {
    setTimeout(() => toast.remove(), CONFIRMATION_MS);
  }
}

/** @param {unknown} error */
export function notifyError(error) {
  notify(sentence(error), "bad");
}

export function clearNotice() {
  fill(noticeRegions().toasts);
}

/**
 * For screen readers alone.
 * @param {string} message
 */
export function announce(message) {
  fill(noticeRegions().announcements, message);
}

/** @param {ApiError | null} trouble */
export function showTrouble(trouble) {
  const cause = trouble?.status ? sentence(trouble) : "No connection.";
  const isTimed = surface().querySelector("[role=timer]") !== null;
  const outlook = isTimed ? "Answers count only if they arrive in time." : "Your work is kept. Trying again…";
  const message = trouble ? `${cause} ${outlook}` : "";
  const region = troubled?.isConnected ? troubled : noticeRegions().connection;
  if (region.textContent !== message) {
    fill(region, message);
  }
  troubled = trouble ? region : undefined;
}

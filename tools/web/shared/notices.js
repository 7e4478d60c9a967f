// What the page tells its user outside the current view: confirmations, errors and the state of the connection.

/** @import {ApiError} from "./http.js" */
import { el, fill } from "./dom.js";
import { sentence } from "./format.js";
import { icon } from "./icons.js";

const CONFIRMATION_MS = 6000;

const connection = el("div", { class: "connection", role: "status" });
const toasts = el("div", { class: "toasts", "aria-live": "polite" });
const announcements = el("div", { class: "unseen", "aria-live": "polite" });
document.body.append(connection, toasts, announcements);

/**
 * A confirmation goes by itself; anything else stays until it is closed or the user does something new.
 * @param {string} message
 * @param {"good" | "warning" | "bad"} tone
 */
export function notify(message, tone = "good") {
  const close = el("button", { class: "quiet", "aria-label": "Close", onclick: clearNotice }, icon("cross"));
  const toast = el("div", { class: `toast ${tone}` }, el("p", {}, message), close);
  fill(toasts, toast);
  if (tone === "good") {
    setTimeout(() => toast.remove(), CONFIRMATION_MS);
  }
}

/** @param {unknown} error */
export function notifyError(error) {
  notify(sentence(error), "bad");
}

export function clearNotice() {
  fill(toasts);
}

/**
 * For screen readers alone.
 * @param {string} message
 */
export function announce(message) {
  fill(announcements, message);
}

/** @param {ApiError | null} trouble */
export function showTrouble(trouble) {
  const cause = trouble?.status ? sentence(trouble) : "No connection.";
  const isTimed = document.querySelector("[role=timer]") !== null;
  const outlook = isTimed ? "Answers count only if they arrive in time." : "Your work is kept. Trying again…";
  const message = trouble ? `${cause} ${outlook}` : "";
  if (connection.textContent !== message) {
    fill(connection, message);
  }
}

// What both pages do around their views: signing in by link, and showing the view that the address names.

/** @import {Child} from "./dom.js" */
/** @import {Token} from "./types.js" */
import * as api from "./api.js";
import { linkButton, loaded, muted, pageHeading } from "./blocks.js";
import { button, field, form, submitButton } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { guardAgainstDoubleTaps } from "./double-tap.js";
import { sentence } from "./format.js";
import { connect, isSignedOut, ROOT } from "./http.js";
import { noticeRegions, showTrouble } from "./notices.js";
import { forgetToken, onSignOut, rememberToken, signOut, takeToken, tokenIn } from "./token.js";

/** The owner's name, or ours. */
const BRAND_NAME = document.title;

const LINK_ADVICE = {
  learner: "Open the personal link that your trainer or practice site gave you, or paste it here.",
  owner: "Open the owner's link that the server showed when it was first started, or paste it here.",
};

/** @type {(...segments: string[]) => string} */
export const route = (...segments) => `#/${segments.map(encodeURIComponent).join("/")}`;

/** @param {string} address From `route`. */
export const segmentsOf = (address) => address.split("/").slice(1).map(decodeURIComponent);

/** Shows the current address afresh. */
export const redraw = () => dispatchEvent(new HashChangeEvent("hashchange"));

/**
 * Puts a screen up, and starts the reader and the keyboard at its heading.
 * @param {Child[]} content
 */
export function show(...content) {
  const main = byId("main");
  fill(main, ...content);
  main.removeAttribute("aria-busy");
  const heading = main.querySelector("h1");
  document.title = `${heading?.textContent} · ${BRAND_NAME}`;
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * Where screens are shown: the whole page, or one element on a site's. Addresses come from `route`.
 * @typedef {object} Frame
 * @property {(...content: Child[]) => void} show
 * @property {(address: string) => void} go
 * @property {(address: string) => void} replace Goes there so that Back does not return.
 */

/** @type {Frame} */
export const WHOLE_PAGE = {
  show,
  go: (address) => location.assign(address),
  replace: (address) => location.replace(address),
};

/**
 * Puts a screen up once its deferred parts have arrived, so that no button moves from under a finger.
 * @param {Frame} frame
 * @param {AbortSignal} signal
 * @param {Child[]} content
 */
export async function showWhole(frame, signal, ...content) {
  await loaded(content);
  signal.throwIfAborted();
  frame.show(...content);
}

/** @type {(title: string, text: string, ...rest: Child[]) => void} */
function showMessage(title, text, ...rest) {
  show(el("div", { class: "card message" }, pageHeading(title, null), muted(text), ...rest));
}

/**
 * @param {Token["role"]} role
 * @param {string} title
 */
function askForLink(role, title) {
  const input = el("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const open = () => {
    location.hash = `token=${tokenIn(input.value) ?? input.value.trim()}`;
  };
  showMessage(title, LINK_ADVICE[role], form(open, field("Your link", input), submitButton("Open")));
}

/**
 * @param {Token["role"]} role
 * @param {unknown} error
 */
function showFailure(role, error) {
  if (isSignedOut(error)) {
    askForLink(role, "This link no longer works");
    return;
  }
  const retry = button("Try again", () => location.reload(), { class: "primary" });
  const home = linkButton(route(), "Go to the start");
  showMessage("This page could not be shown", sentence(error), el("div", { class: "row" }, retry, home));
}

/**
 * Puts up the screen for an address. The signal tells it when the user has left, after which it must show nothing.
 * @typedef {(segments: string[], signal: AbortSignal) => Promise<void>} Router
 */

/**
 * @param {Token["role"]} role
 * @param {Router} router
 */
function followAddress(role, router) {
  let visit = new AbortController();
  const arrive = async () => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    byId("main").setAttribute("aria-busy", "true");
    try {
      await router(segmentsOf(location.hash), signal);
    } catch (error) {
      if (!signal.aborted) {
        showFailure(role, error);
      }
    }
  };
  addEventListener("hashchange", () => tokenIn(location.hash) === undefined && arrive());
  return arrive();
}

/** @param {Token["role"]} role */
function offerSignOut(role) {
  const leave = () => location.replace(location.pathname);
  const signOutHere = () => {
    signOut(role);
    leave();
  };
  onSignOut(role, leave);
  byId("account").append(button("Sign out", signOutHere, { class: "quiet" }));
}

/**
 * Runs a page.
 * @param {Token["role"]} role Whose page it is.
 * @param {{attempts: number, timeoutMs?: number}} patience With requests that get no answer.
 * @param {(holder: Token) => Router} routerFor
 */
export async function start(role, patience, routerFor) {
  // A link opened in a tab that already shows the page changes only the fragment.
  addEventListener("hashchange", () => tokenIn(location.hash) !== undefined && location.reload());
  guardAgainstDoubleTaps(document.body, byId("main"));
  noticeRegions();
  const token = takeToken(role);
  if (!token) {
    askForLink(role, "Open your link to begin");
    return;
  }
  connect({ token, ...patience, onTrouble: showTrouble });
  try {
    const holder = await api.me();
    if (holder.role !== role) {
      forgetToken(role);
      location.replace(new URL(`${holder.role === "owner" ? "owner" : "./"}#token=${token}`, ROOT));
      return;
    }
    rememberToken(role, token);
    offerSignOut(role);
    await followAddress(role, routerFor(holder));
  } catch (error) {
    showFailure(role, error);
  }
}

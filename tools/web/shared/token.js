// A link carries its token in the fragment, which browsers never send. The page moves it out of the address bar, where
// it would be seen and shared by mistake.

/** @import {Token} from "./types.js" */
import { randomKey } from "./http.js";
import { Store } from "./storage.js";

// Each tab keeps its own, so that two people's links can be open side by side. A new tab takes the latest.
const inTab = new Store("sessionStorage", "token");
const inBrowser = new Store("localStorage", "token");

/**
 * Names the stay that lasts from a first link to signing out. A tab's token holds only during the stay in which the
 * tab took it, so that signing out also reaches a tab that was asleep or closed at the time.
 * @param {Token["role"]} role
 */
const stayOf = (role) => `${role}.stay`;

/** @param {Token["role"]} role */
const hasSignedOut = (role) => inTab.get(stayOf(role)) !== inBrowser.get(stayOf(role));

/**
 * For what is as secret as the token, and so must go when it does.
 * @param {Token["role"]} role
 */
export const keptUntilSignOut = (role) => new Store("sessionStorage", `kept.${role}`);

/**
 * @param {string} text A link, or its fragment.
 * @returns {string | undefined}
 */
export function tokenIn(text) {
  return /#token=([\w.~-]*)/.exec(text)?.[1];
}

/**
 * The token of the link that was just opened, or else the one remembered, or else "".
 * @param {Token["role"]} role
 */
export function takeToken(role) {
  if (hasSignedOut(role)) {
    const kept = keptUntilSignOut(role);
    kept.keys().forEach((key) => kept.remove(key));
  }
  const linked = tokenIn(location.hash);
  const token = linked ?? ((!hasSignedOut(role) && inTab.get(role)) || inBrowser.get(role) || "");
  inTab.set(role, token);
  if (token) {
    const stay = inBrowser.get(stayOf(role)) ?? randomKey();
    [inBrowser, inTab].forEach((store) => store.set(stayOf(role), stay));
  }
  if (linked !== undefined && inTab.lasts && inBrowser.lasts) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  return token;
}

/**
 * Lets new tabs and later visits use a token that the server has accepted.
 * @param {Token["role"]} role
 * @param {string} token
 */
export function rememberToken(role, token) {
  if (!hasSignedOut(role)) {
    inBrowser.set(role, token);
  }
}

/** @param {Token["role"]} role */
export function forgetToken(role) {
  if (inBrowser.get(role) === inTab.get(role)) {
    inBrowser.remove(role);
  }
  inTab.remove(role);
}

/**
 * In every tab of this browser.
 * @param {Token["role"]} role
 */
export function signOut(role) {
  inTab.remove(role);
  inBrowser.remove(role);
  inBrowser.remove(stayOf(role));
}

/**
 * @param {Token["role"]} role
 * @param {() => void} listener Called when another tab has signed out.
 */
export function onSignOut(role, listener) {
  for (const news of ["storage", "pageshow"]) {
    addEventListener(news, () => hasSignedOut(role) && listener());
  }
}

// A link carries its token in the fragment, which browsers never send. The page moves it out of the address bar, where
// it would be seen and shared by mistake.

/** @import {Token} from "./types.js" */
import { Store } from "./storage.js";

// Each tab keeps its own, so that two people's links can be open side by side. A new tab takes the latest.
const inTab = new Store("sessionStorage", "token");
const inBrowser = new Store("localStorage", "token");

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
  const linked = tokenIn(location.hash);
  const token = linked ?? (inTab.get(role) || inBrowser.get(role) || "");
  inTab.set(role, token);
  if (linked !== undefined && inTab.lasts) {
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
  inBrowser.set(role, token);
}

/** @param {Token["role"]} role */
export function forgetToken(role) {
  if (inBrowser.get(role) === inTab.get(role)) {
    inBrowser.remove(role);
  }
  inTab.remove(role);
}

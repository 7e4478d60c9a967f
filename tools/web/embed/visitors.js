// Who is answering on a site's page: the learner whose token the site gives, or else this browser's guest.

/** @import {Learner, Token} from "../shared/types.js" */
import { learnersOf } from "../learner/exams.js";
import { notebookOf } from "../learner/notebook.js";
import { outboxOf } from "../learner/outbox.js";
import * as api from "../shared/api.js";
import { ApiError, ROOT } from "../shared/http.js";
import { Store } from "../shared/storage.js";

/** @typedef {Record<string, string | undefined>} Settings An element's attributes. */

/** After this many, new tokens are plainly no remedy, and asking for more would never end. */
const MOST_REFUSED_TOKENS = 10;

/** By exam: the guest's id and token. */
const storedGuests = new Store("localStorage", `guests.${ROOT}`);
/** @type {Map<string, Promise<string | undefined>>} By the address at which the site gives them. */
const siteTokens = new Map();
/** @type {Map<string, Promise<Learner>>} By token and exam, so that elements share an outbox and a notebook. */
const learners = new Map();
/** @type {Map<string, Promise<string>>} By exam. */
const guestsOnTheirWay = new Map();
/** @type {Set<string>} */
const refusedTokens = new Set();
const changes = new EventTarget();

/**
 * Shares one attempt among all who ask. A failure is not kept.
 * @template Value
 * @param {Map<string, Promise<Value>>} attempts
 * @param {string} key
 * @param {() => Promise<Value>} attempt
 */
function shared(attempts, key, attempt) {
  const result = attempts.get(key) ?? attempt();
  attempts.set(key, result);
  result.catch(() => attempts.get(key) === result && attempts.delete(key));
  return result;
}

/** @type {(exam: string) => {guest: string, token: string} | null} */
const guestOf = (exam) => JSON.parse(storedGuests.get(exam) ?? "null");

/** @param {Settings} settings */
const guestExam = ({ exam }) => exam ?? "default";

/** @param {string} address */
async function askSiteForToken(address) {
  const response = await fetch(address, { cache: "no-store" }).catch(() => null);
  if (response && [204, 401, 403].includes(response.status)) {
    return undefined;
  }
  const reply = response?.ok && (await response.json().catch(() => null));
  // To go on as a guest would keep a signed-in learner's answers from their account.
  if (reply?.token === undefined) {
    throw new Error("this site could not say who is signed in");
  }
  return reply.token ?? undefined;
}

/** @type {(holder: Token, exam: string | undefined) => Learner} */
function learnerIn(holder, exam) {
  if (holder.role === "owner") {
    throw new Error(
      "this page was given the owner's token, which must never be on a page. Revoke it, and give a learner's",
    );
  }
  const learner = learnersOf(holder).find((one) => one.exam === (exam ?? one.exam));
  if (!learner) {
    throw new Error(`your account does not include the exam “${exam}”`);
  }
  return learner;
}

/** @type {(token: string, exam: string | undefined) => Promise<Learner>} */
async function learnerWith(token, exam) {
  if (refusedTokens.has(token)) {
    throw new Error("your sign-in has run out. Please reload the page, or sign in again");
  }
  return shared(learners, JSON.stringify([token, exam]), async () => {
    const learner = { ...learnerIn(await api.me(token), exam), token };
    await outboxOf(learner).flush();
    if (!learner.guest) {
      notebookOf(learner).catchUp();
    }
    return learner;
  });
}

/**
 * Null for a visitor who is not signed in and has not been a guest yet.
 * @param {Settings} settings
 */
export async function knownLearner(settings) {
  const { token: given, "token-url": address, exam } = settings;
  const token = given ?? (address && (await shared(siteTokens, address, () => askSiteForToken(address))));
  if (token) {
    return learnerWith(token, exam);
  }
  const guest = guestOf(guestExam(settings));
  return guest && learnerWith(guest.token, guestExam(settings));
}

/** @param {string} exam */
async function makeGuest(exam) {
  const stored = guestOf(exam); // Another tab may have been first.
  if (stored) {
    return stored.token;
  }
  /** @type {import("../shared/types.js").IssuedToken} */
  const { learner: guest, token } = await api.json("POST", api.inExam(exam, "guests")).catch((error) => {
    if (!(error instanceof ApiError && error.code === "guests_off")) {
      throw error;
    }
    console.info(`ogive: no exam “${exam}” takes guests. Check the attribute “exam”, and that guests are turned on.`);
    throw new Error("please sign in to answer");
  });
  storedGuests.set(exam, JSON.stringify({ guest, token }));
  return token;
}

/**
 * Makes a guest if there is nobody yet.
 * @param {Settings} settings
 */
export async function learnerOrNewGuest(settings) {
  const known = await knownLearner(settings);
  if (known) {
    return known;
  }
  const exam = guestExam(settings);
  // Pages served over plain HTTP have no locks.
  const make = async () => navigator.locks?.request(`ogive.guest.${exam}`, () => makeGuest(exam)) ?? makeGuest(exam);
  const token = await shared(guestsOnTheirWay, exam, () => make().finally(() => guestsOnTheirWay.delete(exam)));
  return learnerWith(token, exam);
}

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const onVisitorChange = (listener, signal) => changes.addEventListener("change", listener, { signal });

/** Has every element ask afresh who is there. */
export function refresh() {
  siteTokens.clear();
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} token One that has expired or was revoked, or whose guest was merged. */
export function dropToken(token) {
  if (refusedTokens.has(token)) {
    return;
  }
  refusedTokens.add(token);
  for (const exam of storedGuests.keys().filter((key) => guestOf(key)?.token === token)) {
    storedGuests.remove(exam);
  }
  if (refusedTokens.size <= MOST_REFUSED_TOKENS) {
    refresh();
  }
}

/** This browser's guests, for the site's back end to merge into an account. */
export const guests = () => storedGuests.keys().map((exam) => ({ exam, guest: guestOf(exam)?.guest }));

export function forgetGuests() {
  storedGuests.keys().forEach((exam) => storedGuests.remove(exam));
}

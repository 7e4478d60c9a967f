// The site's own accounts. Here they have no password and last until the process ends; yours are in your database.

/** @import {Ogive} from "./ogive.js" */
import { randomUUID } from "node:crypto";

import { OgiveError } from "./ogive.js";

/** @typedef {{token: string, link: string, expires_at: string}} Pass */
/** @typedef {{id: string, name: string, cookie: string, pass?: Pass}} Account */

const HOUR_MS = 3_600_000;

export class Accounts {
  #ogive;
  /** @type {Map<string, Account>} */
  #byCookie = new Map();

  /** @param {Ogive} ogive */
  constructor(ogive) {
    this.#ogive = ogive;
  }

  /** @param {string | undefined} cookie */
  find(cookie) {
    return this.#byCookie.get(cookie ?? "");
  }

  /** @param {string} name */
  create(name) {
    /** @type {Account} */
    const account = { id: `account-${randomUUID()}`, name, cookie: randomUUID() };
    this.#byCookie.set(account.cookie, account);
    return account;
  }

  /**
   * Gives the account what the visitor answered as a guest. It is safe to do again after a failure.
   * @param {Account} account
   * @param {{exam: string, guest: string}[]} guests As `ogive.guests()` gave them in the browser.
   */
  async takeOver({ id, name }, guests) {
    for (const { exam, guest } of guests.filter((one) => this.#ogive.exams.includes(one.exam))) {
      await this.#ogive
        .call(exam, `guests/${encodeURIComponent(guest)}/merge`, { learner: id, name })
        .catch((error) => {
          // A guest that has expired, or has gone to another account, must not stop anyone from signing up.
          if (!(error instanceof OgiveError && [404, 409].includes(error.status))) {
            throw error;
          }
        });
    }
  }

  /**
   * One token for all the site's exams. It lasts a day, and is used again until its last hour.
   * @param {Account} account
   */
  async passOf(account) {
    if (!account.pass || Date.parse(account.pass.expires_at) < Date.now() + HOUR_MS) {
      const [first, ...others] = this.#ogive.exams;
      const wanted = { learners: [account.id], other_exams: others, same_learners: true, days: 1 };
      account.pass = /** @type {Pass} */ ((await this.#ogive.call(first, "links", wanted)).results[0]);
    }
    return account.pass;
  }
}

// A learner's writes, in a session or not. Each is stored in the browser before it is sent and removed only once the
// server has answered, and they go in order. Tabs share the store and may both send a write: its key makes that safe.

/** @import {Learner, SessionWrite} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { isSignedOut, randomKey } from "../shared/http.js";
import { notify, notifyError } from "../shared/notices.js";
import { Store } from "../shared/storage.js";
import { inTurns } from "./in-turn.js";
import { recordLateAnswer } from "./late-answers.js";

/** @typedef {{session: string, write: SessionWrite} | api.Write} Letter */

/** @type {WeakMap<Learner, Outbox>} */
const outboxes = new WeakMap();

/**
 * One outbox keeps all a learner's writes to one exam in order.
 * @param {Learner} learner
 */
export function outboxOf(learner) {
  const outbox = outboxes.get(learner) ?? new Outbox(learner);
  outboxes.set(learner, outbox);
  return outbox;
}

class Outbox {
  #learner;
  #letters;
  #lastTime = 0;
  #inTurn = inTurns();

  /** @param {Learner} learner */
  constructor(learner) {
    this.#learner = learner;
    this.#letters = new Store("localStorage", `outbox.${JSON.stringify([learner.exam, learner.name])}`);
  }

  /**
   * @param {Letter} letter
   * @returns {Promise<any>} The server's reply: for a write to a session, the session after it.
   */
  send(letter) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const key = `${this.#lastTime}-${randomKey()}`;
    this.#letters.set(key, JSON.stringify(letter));
    return this.#inTurn(async () => {
      await this.#deliverLeftovers((other) => other < key);
      return this.#deliver(key, letter);
    });
  }

  /** Sends what a closed or reloaded page left behind. */
  flush() {
    return this.#inTurn(() => this.#deliverLeftovers(() => true));
  }

  /** @param {(key: string) => boolean} isDue */
  async #deliverLeftovers(isDue) {
    for (const key of this.#letters.keys().filter(isDue).sort()) {
      const stored = this.#letters.get(key);
      if (stored) {
        await this.#deliver(key, JSON.parse(stored)).catch((error) => {
          if (isSignedOut(error)) {
            throw error;
          }
          notifyError(error);
        });
      }
    }
  }

  /** @type {(key: string, letter: Letter) => Promise<unknown>} */
  async #deliver(key, letter) {
    try {
      const reply = await ("write" in letter
        ? api.writeSession(this.#learner, letter.session, letter.write, key)
        : api.sendWrite(this.#learner, letter, key));
      this.#letters.remove(key);
      if (reply.too_late && "write" in letter && "item" in letter.write) {
        recordLateAnswer(reply, letter.write.item);
        notify("An answer arrived after the time had run out, so it does not count.", "warning");
      }
      return reply;
    } catch (error) {
      // A write that lacks only a valid token waits for the learner's next link.
      if (!isSignedOut(error)) {
        this.#letters.remove(key);
      }
      throw error;
    }
  }
}

// A learner's bookmarks and notes. Like the outbox's writes, a change is stored in the browser before it is sent, and
// removed only once the server has answered. Only the latest change to a question waits.

/** @import {Learner, Note} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { ApiError, isSignedOut } from "../shared/http.js";
import { notifyError } from "../shared/notices.js";
import { Store } from "../shared/storage.js";
import { inTurns } from "./in-turn.js";

/** @typedef {{bookmarked?: boolean, note?: string}} Change */

class Notebook {
  #learner;
  #unsent;
  /** @type {Map<string, Note>} */
  #saved = new Map();
  #inTurn = inTurns();
  /** @type {Promise<unknown> | undefined} Settles once the saved notes are first known. */
  loaded;

  /** @param {Learner} learner */
  constructor(learner) {
    this.#learner = learner;
    this.#unsent = new Store("localStorage", `notes.${JSON.stringify([learner.exam, learner.name])}`);
  }

  /**
   * @param {string} item
   * @returns {{bookmarked: boolean, note: string | null}}
   */
  of(item) {
    return { bookmarked: false, note: null, ...this.#saved.get(item), ...this.#unsentChange(item) };
  }

  /** @type {(item: string, change: Change) => void} Keeps it for the next `send`. */
  change(item, change) {
    this.#unsent.set(item, JSON.stringify({ ...this.#unsentChange(item), ...change }));
  }

  /** @returns {Promise<boolean>} Whether the server took all of it. */
  send() {
    return this.#inTurn(() => this.#sendChanges());
  }

  /** Sends what a closed page left behind, and learns what was noted on other devices. */
  catchUp() {
    const done = this.#inTurn(async () => {
      await this.#sendChanges();
      const { results } = await api.notes(this.#learner);
      this.#saved = new Map(results.map((note) => [note.item, note]));
    }).catch((error) => isSignedOut(error) || notifyError(error));
    this.loaded ??= done;
    return done;
  }

  /** @type {(item: string) => Change} */
  #unsentChange(item) {
    return JSON.parse(this.#unsent.get(item) ?? "{}");
  }

  async #sendChanges() {
    let allTaken = true;
    for (const item of this.#unsent.keys()) {
      const sent = this.#unsent.get(item);
      if (!sent) {
        continue;
      }
      try {
        this.#saved.set(item, await api.changeNote(this.#learner, item, JSON.parse(sent)));
      } catch (error) {
        // Only a change that can never be taken is given up.
        if (error instanceof ApiError && ![400, 404].includes(error.status)) {
          throw error;
        }
        allTaken = false;
        notifyError(error);
      }
      if (this.#unsent.get(item) === sent) {
        this.#unsent.remove(item);
      }
    }
    return allTaken;
  }
}

/** @type {WeakMap<Learner, Notebook>} */
const notebooks = new WeakMap();

/** @param {Learner} learner */
export function notebookOf(learner) {
  const notebook = notebooks.get(learner) ?? new Notebook(learner);
  notebooks.set(learner, notebook);
  return notebook;
}

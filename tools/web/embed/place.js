// Which session an element last showed in this browser, so that a reload or a later visit returns to it.

/** @import {Learner, Session} from "../shared/types.js" */
/** @import {Settings} from "./visitors.js" */
import * as api from "../shared/api.js";
import { ApiError, ROOT } from "../shared/http.js";
import { Store } from "../shared/storage.js";

const places = new Store("localStorage", `places.${ROOT}`);

export class Place {
  #key;

  /**
   * Whose the session is plays no part, so that it is still found after a guest has signed up.
   * @param {HTMLElement} host
   * @param {Settings} settings
   */
  constructor(host, settings) {
    const design = { ...settings, token: undefined, "token-url": undefined };
    this.#key = JSON.stringify([location.pathname, host.localName, host.id, design]);
  }

  /** @param {string} session */
  remember(session) {
    places.set(this.#key, session);
  }

  forget() {
    places.remove(this.#key);
  }

  /**
   * Null if there is none, or it is somebody else's.
   * @param {Learner} learner
   * @returns {Promise<Session | null>}
   */
  async session(learner) {
    const id = places.get(this.#key);
    try {
      return id === null ? null : await api.session(learner, id);
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) {
        return null;
      }
      throw error;
    }
  }
}

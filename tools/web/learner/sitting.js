// One open session, kept in step with the server and with the learner's other tabs. Fires "change" when it learns more.

/** @import {Learner, Session, SessionWrite} from "../shared/types.js" */
import * as api from "../shared/api.js";
import { ApiError } from "../shared/http.js";
import { notify, notifyError } from "../shared/notices.js";
import { Drafts } from "./drafts.js";
import { outboxOf } from "./outbox.js";

export class Sitting extends EventTarget {
  #outbox;
  #tabs = new BroadcastChannel("ogive.sessions");
  #writesBegun = 0;
  #writesPending = 0;
  #deadline = Infinity;

  /**
   * @param {Learner} learner
   * @param {Session} session
   * @param {AbortSignal} signal Ends the sitting in this tab.
   */
  constructor(learner, session, signal) {
    super();
    this.learner = learner;
    this.session = session;
    this.signal = signal;
    this.drafts = new Drafts(session, signal);
    this.#outbox = outboxOf(learner);
    this.#adopt(session);
    const catchUp = () => this.refresh().catch(notifyError);
    this.#tabs.addEventListener("message", (event) => event.data === session.session && catchUp(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
    signal.addEventListener("abort", () => this.#tabs.close());
  }

  /** By the server's last word, counted down on this device; Infinity without a time limit. */
  get secondsLeft() {
    return Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000));
  }

  /** @param {() => void} listener Called now too. */
  onChange(listener) {
    this.addEventListener("change", listener, { signal: this.signal });
    listener();
  }

  /**
   * @param {SessionWrite} write
   * @returns {Promise<Session>}
   */
  async send(write) {
    try {
      const reply = await this.#deliver(write);
      // While later writes wait, this reply would undo on screen what the learner has since done.
      if (this.#writesPending === 0) {
        this.#adopt(reply);
      }
      if (!this.signal.aborted) {
        this.#tabs.postMessage(reply.session);
      }
      return reply;
    } catch (error) {
      await this.refresh();
      if (!(error instanceof ApiError && error.status === 409)) {
        throw error;
      }
      const settled = "That was already settled in another tab or on another device. This page has caught up.";
      notify(this.session.stop_reason === "time" ? "That came after the time had run out." : settled, "warning");
      return this.session;
    }
  }

  async refresh() {
    const begun = this.#writesBegun;
    await this.#outbox.flush();
    const session = await api.session(this.learner, this.session.session);
    if (begun === this.#writesBegun) {
      this.#adopt(session);
    }
  }

  /** @param {SessionWrite} write */
  async #deliver(write) {
    this.#writesBegun += 1;
    this.#writesPending += 1;
    try {
      return await this.#outbox.send({ session: this.session.session, write });
    } finally {
      this.#writesPending -= 1;
    }
  }

  /** @param {Session} session */
  #adopt(session) {
    this.session = session;
    this.#deadline = Date.now() + (session.seconds_left ?? Infinity) * 1000;
    this.dispatchEvent(new Event("change"));
  }
}

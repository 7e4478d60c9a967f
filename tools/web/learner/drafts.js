// What a sitting has that the server does not: answers given but not yet sent, the time spent on each question, and
// how far practice feedback has been read.

/** @import {SessionSummary} from "../shared/types.js" */
import { Store } from "../shared/storage.js";

export class Drafts {
  #store;
  /** The position of the question on screen, or 0. */
  #timed = 0;
  #timedSince = 0;

  /**
   * @param {SessionSummary} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#store = new Store("localStorage", `drafts.${session.session}.${session.started_at}`);
    const bankTime = () => this.startTiming(this.#timed);
    addEventListener("pagehide", bankTime, { signal });
    signal.addEventListener("abort", bankTime);
  }

  /** @type {(position: number) => string[] | null} */
  picked(position) {
    return JSON.parse(this.#store.get(`answer.${position}`) ?? "null");
  }

  /** @type {(position: number, picked: string[]) => void} */
  pick(position, picked) {
    this.#store.set(`answer.${position}`, JSON.stringify(picked));
  }

  /** @param {number} position */
  forget(position) {
    this.#store.remove(`answer.${position}`);
  }

  /**
   * Time adds up over visits, or an answer given just after a reload would be set aside as too fast to have been read.
   * @param {number} position
   */
  startTiming(position) {
    if (this.#timed) {
      this.#store.set(`seconds.${this.#timed}`, String(this.secondsSpent()));
    }
    this.#timed = position;
    this.#timedSince = performance.now();
  }

  /** On the question being timed. */
  secondsSpent() {
    const earlier = Number(this.#store.get(`seconds.${this.#timed}`));
    return Math.round(earlier * 10 + (performance.now() - this.#timedSince) / 100) / 10;
  }

  /**
   * How many options a question that has been on screen asks for, or 0. The answer sheet does not say.
   * @param {number} position
   */
  ticksWanted(position) {
    return Number(this.#store.get(`choose.${position}`));
  }

  /** @type {(position: number, choose: number) => void} */
  noteTicksWanted(position, choose) {
    this.#store.set(`choose.${position}`, String(choose));
  }

  get feedbackRead() {
    return Number(this.#store.get("feedback"));
  }

  set feedbackRead(position) {
    this.#store.set("feedback", String(position));
  }

  discard() {
    this.#timed = 0;
    this.#store.keys().forEach((key) => this.#store.remove(key));
  }
}

// The answer to one question of a mock, saved as it changes. A pick is sent at once, and typing once it pauses. The
// server may refuse what is typed, so the answer to a question with parts is a draft until it has been taken.

/** @import {Question, SheetEntry} from "../shared/types.js" */
/** @import {Sitting} from "./sitting.js" */
import { isRefusal } from "../shared/http.js";
import { notifyError } from "../shared/notices.js";
import { answerOf } from "./question-card.js";

const TYPING_PAUSE_MS = 1000;

/** @type {(one: string[] | null, other: string[]) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * A page that closed may have sent a draft and never heard that it was taken.
 * @param {Sitting} sitting
 */
export function forgetSavedDrafts({ drafts, session }) {
  for (const { position, parts } of session.sheet ?? []) {
    if (isSame(drafts.picked(position), parts)) {
      drafts.forget(position);
    }
  }
}

export class MockAnswer {
  #sitting;
  #question;
  #onChange;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  #edits = 0;
  #saving = Promise.resolve();
  /** @type {unknown} Why the server would not take the draft, or null. */
  refusal = null;

  /**
   * @param {Sitting} sitting
   * @param {Question} question
   * @param {() => void} onChange
   */
  constructor(sitting, question, onChange) {
    this.#sitting = sitting;
    this.#question = question;
    this.#onChange = onChange;
  }

  /** @returns {SheetEntry} */
  get entry() {
    return (this.#sitting.session.sheet ?? [])[this.#question.position - 1];
  }

  get picked() {
    return this.#hasParts ? (this.#draft ?? this.entry.parts) : this.entry.answer;
  }

  get #hasParts() {
    return this.#question.parts.length > 0;
  }

  get #draft() {
    return this.#sitting.drafts.picked(this.#question.position);
  }

  /** @param {string[]} picked Empty to clear the answer. */
  set(picked, typing = false) {
    this.#edits += 1;
    this.refusal = null;
    if (this.#hasParts) {
      this.#sitting.drafts.pick(this.#question.position, picked);
    } else {
      this.entry.answer = picked;
    }
    this.entry.answered = picked.length > 0;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    if (!typing) {
      this.flush();
    }
    this.#onChange();
  }

  /** Sends again a draft that an earlier visit left. */
  resume() {
    if (this.#draft) {
      this.set(this.picked);
    }
  }

  /** Sends what is waiting for a pause. */
  flush() {
    if (this.#pause !== undefined) {
      clearTimeout(this.#pause);
      this.#pause = undefined;
      this.#saving = this.#save(this.picked, this.#edits);
    }
  }

  /** Waits for the server's word on a draft. */
  async isTaken() {
    this.flush();
    if (this.#hasParts) {
      await this.#saving;
    }
    return !this.refusal;
  }

  /** @type {(picked: string[], edit: number) => Promise<void>} */
  async #save(picked, edit) {
    const { id: item, position } = this.#question;
    const { drafts } = this.#sitting;
    const given = { item, ...answerOf(this.#question, picked), seconds: drafts.secondsSpent(), advance: false };
    try {
      await this.#sitting.send(picked.length > 0 ? { kind: "answer", ...given } : { kind: "clear", item });
      if (edit === this.#edits && isSame(this.#draft, picked)) {
        // The reply is not adopted while a later write waits.
        this.entry.parts = picked;
        drafts.forget(position);
      }
    } catch (error) {
      if (!isRefusal(error)) {
        notifyError(error);
      } else if (edit === this.#edits) {
        this.refusal = error;
        this.#onChange();
      }
    }
  }
}

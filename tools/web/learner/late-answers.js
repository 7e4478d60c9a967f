// Answers that reached the server after a session's time had run out. It stores none of them, so the browser keeps count.

/** @import {SessionSummary} from "../shared/types.js" */
import { note } from "../shared/blocks.js";
import { count } from "../shared/format.js";
import { Store } from "../shared/storage.js";

/** @typedef {Pick<SessionSummary, "session" | "started_at">} Sat */

/** @param {Sat} session */
const storeOf = (session) => new Store("localStorage", `late.${session.session}.${session.started_at}`);

/** @type {(session: Sat, item: string) => void} */
export const recordLateAnswer = (session, item) => storeOf(session).set(item, "");

/** @param {Sat} session */
export function lateAnswersNote(session) {
  const late = storeOf(session).keys().length;
  const words = `${count(late, "answer")} from this device reached the server too late, and did not count.`;
  return late > 0 && note("warning", words);
}

// The owner's changes to an exam, and taking one back.

import { inExam, json } from "../shared/api.js";

/** @type {(exam: string, change: number) => Promise<{changed: boolean, summary: string, notes: string[]}>} */
export const undoChange = (exam, change) => json("POST", inExam(exam, "changes", String(change), "undo"), { json: {} });

// The routes of past imports and of the sources of votes.

/** @import * as T from "../shared/types.js" */
import { inExam, json } from "../shared/api.js";

/** @type {(exam: string, query: import("../shared/http.js").Query) => Promise<T.Page<T.PastImport>>} */
export const pastImports = (exam, query) => json("GET", inExam(exam, "imports"), { query });

/** @type {(exam: string, number: number) => Promise<T.PastImportWithNotes>} */
export const pastImport = (exam, number) => json("GET", inExam(exam, "imports", String(number)));

/** @type {(exam: string, number: number, body: {dry_run: boolean}) => Promise<T.ImportTakenBack>} */
export const takeBackImport = (exam, number, body) =>
  json("POST", inExam(exam, "imports", String(number), "undo"), { json: body });

/** @type {(exam: string, query: import("../shared/http.js").Query) => Promise<T.Page<T.VoteSource>>} */
export const voteSources = (exam, query) => json("GET", inExam(exam, "vote-sources"), { query });

/** @type {(exam: string, source: string) => Promise<T.VotesTakenBack>} */
export const takeBackVotes = (exam, source) =>
  json("POST", inExam(exam, "vote-sources", "remove"), { json: { source } });

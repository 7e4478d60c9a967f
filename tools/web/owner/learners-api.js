// The routes for learners, their links and guests.

/** @import {Query} from "../shared/http.js" */
/** @import * as T from "../shared/types.js" */
/** @import {Learner} from "../shared/replies.js" */
import { inExam, json, ofLearner } from "../shared/api.js";

/** @typedef {Learner} Listed */
/** @typedef {{learners?: string[], names?: string[]}} Holders Ids, and the names of those who are new. */

/** @type {(exam: string, query: Query) => Promise<T.Page<Listed>>} */
export const listLearners = (exam, query) => json("GET", inExam(exam, "learners"), { query });

/** @type {(exam: string, id: string, details: {name: string, group: string}) => Promise<Listed>} */
export const changeLearner = (exam, id, details) => json("PUT", ofLearner({ exam, name: id }), { json: details });

/** @type {(exam: string, id: string, into: string) => Promise<T.Merged>} */
export const mergeLearner = (exam, id, into) =>
  json("POST", ofLearner({ exam, name: id }, "merge"), { json: { into } });

/** @type {(exam: string) => Promise<T.Page<T.Twins>>} */
export const listTwins = (exam) => json("GET", inExam(exam, "twins"), { query: { limit: 5 } });

/** @type {(exam: string, names: string[]) => Promise<T.LearnerMatches>} */
export const matchLearners = (exam, names) => json("POST", inExam(exam, "learner-matches"), { json: { names } });

/** @typedef {{group?: string, days?: number, other_exams?: string[], same_learners?: boolean}} LinkTerms */

/** @type {(exam: string, wanted: Holders & LinkTerms) => Promise<T.Links>} */
export const makeLinks = (exam, wanted) => json("POST", inExam(exam, "links"), { json: wanted });

/** @type {(exam: string, query: Query) => Promise<T.Page<T.Token>>} */
export const listLinks = (exam, query) => json("GET", "v1/tokens", { query: { ...query, exam, newest_first: true } });

/** @type {(id: string) => Promise<T.Token>} */
export const revokeLink = (id) => json("DELETE", `v1/tokens/${id}`);

/** @type {(id: string, exam: string) => string} */
const seatOf = (id, exam) => `v1/tokens/${id}/exams/${encodeURIComponent(exam)}`;

/** @type {(id: string, exam: string, learner?: string) => Promise<T.Token>} */
export const extendLink = (id, exam, learner) => json("PUT", seatOf(id, exam), { json: { learner } });

/** @type {(id: string, exam: string) => Promise<T.Token>} */
export const narrowLink = (id, exam) => json("DELETE", seatOf(id, exam));

/** @type {(exam: string) => Promise<T.Guests>} */
export const guests = (exam) => json("GET", inExam(exam, "guests"));

/** @type {(exam: string, change: Partial<T.Guests>) => Promise<T.Guests>} */
export const setGuests = (exam, change) => json("PUT", inExam(exam, "guests"), { json: change });

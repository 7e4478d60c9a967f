// The routes of the class and of the forms that are set for it.

/** @import * as T from "../shared/types.js" */
/** @import {Query} from "../shared/http.js" */
import { inExam, json } from "../shared/api.js";

/** @type {(exam: string, group: string) => Promise<T.ClassView>} */
export const classView = (exam, group) => json("GET", inExam(exam, "class"), { query: { group } });

/** @type {(exam: string, query: Query) => Promise<T.ClassMembers>} */
export const classMembers = (exam, query) => json("GET", inExam(exam, "class", "learners"), { query });

/**
 * All of them, however many pages that takes.
 * @param {string} exam
 */
export async function classGroups(exam) {
  /** @type {T.ClassGroup[]} */
  const groups = [];
  for (let offset = 0; offset !== null;) {
    const page = await json("GET", inExam(exam, "class", "groups"), { query: { limit: 10000, offset } });
    groups.push(...page.results);
    offset = page.next_offset;
  }
  return groups;
}

/** @type {(exam: string, query: Query) => Promise<T.Page<T.AssignmentProgress>>} */
export const assignments = (exam, query) => json("GET", inExam(exam, "assignments"), { query });

/** @type {(exam: string, order: {form: string, group: string, due: string, time_zone: string}) => Promise<T.Assignment>} */
export const setAssignment = (exam, order) => json("POST", inExam(exam, "assignments"), { json: order });

/** @type {(exam: string, id: string) => Promise<T.Assignment>} */
export const removeAssignment = (exam, id) => json("DELETE", inExam(exam, "assignments", id));

/** @type {(exam: string, id: string, query: Query) => Promise<T.AssignmentResults>} */
export const assignedWork = (exam, id, query) => json("GET", inExam(exam, "assignments", id, "learners"), { query });

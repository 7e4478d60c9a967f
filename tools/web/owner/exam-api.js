// The routes that act on an exam as a whole, and on its versions.

/** @import * as T from "../shared/types.js" */
import { inExam, json } from "../shared/api.js";

/** @type {(exam: string) => Promise<T.Exam>} */
export const createExam = (exam) => json("POST", "v1/exams", { json: { exam, must_be_new: true } });

/** @type {(exam: string, name: string) => Promise<T.RenamedExam>} */
export const renameExam = (exam, name) => json("PUT", inExam(exam, "name"), { json: { name } });

/** @type {(exam: string, name: string) => Promise<T.Exam>} */
export const copyExam = (exam, name) => json("POST", inExam(exam, "copies"), { json: { name } });

/** @type {(exam: string, confirm: string) => Promise<T.DeletedExam>} */
export const deleteExam = (exam, confirm) => json("POST", inExam(exam, "delete"), { json: { confirm } });

/** @type {(exam: string) => Promise<T.ExamVersion[]>} */
export const examVersions = async (exam) =>
  (await json("GET", inExam(exam, "versions"), { query: { limit: 10000 } })).results;

/** @type {(exam: string, order: object) => Promise<T.VersionEffect>} */
export const addExamVersion = (exam, order) => json("POST", inExam(exam, "versions"), { json: order });

/** @type {(exam: string) => Promise<T.ExamVersion>} */
export const cancelExamVersion = (exam) => json("DELETE", inExam(exam, "versions", "waiting"));

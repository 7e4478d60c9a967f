// The routes of the editor.

/** @import * as T from "../shared/types.js" */
import { inExam, json } from "../shared/api.js";

/** @typedef {Partial<T.ItemSource> & {item?: string, statistics?: "keep" | "afresh"}} EditFields */

/** @type {(exam: string, id: string, number?: number) => Promise<T.ItemSource>} */
export const itemSource = (exam, id, number) => json("GET", inExam(exam, "items", id, "source"), { query: { number } });

/** @type {(exam: string, fields: EditFields) => Promise<T.EditPreview>} */
export const previewItem = (exam, fields) => json("POST", inExam(exam, "item-previews"), { json: fields });

/** @type {(exam: string, fields: EditFields) => Promise<T.Edited>} */
export const addItem = (exam, fields) => json("POST", inExam(exam, "items"), { json: fields });

/** @type {(exam: string, id: string, fields: EditFields) => Promise<T.Edited>} */
export const editItem = (exam, id, fields) => json("PUT", inExam(exam, "items", id), { json: fields });

/** @type {(exam: string, id: string, offset: number) => Promise<T.Page<T.ItemVersion>>} */
export const itemVersions = (exam, id, offset) =>
  json("GET", inExam(exam, "items", id, "versions"), { query: { offset, limit: 20 } });

/** @type {(exam: string, id: string, from: number) => Promise<T.VersionComparison>} */
export const compareVersions = (exam, id, from) =>
  json("GET", inExam(exam, "items", id, "comparison"), { query: { from } });

// The routes that find questions and change many of them.

/** @import * as T from "../shared/types.js" */
/** @import {Query} from "../shared/http.js" */
import { inExam, json } from "../shared/api.js";

/** @typedef {"retire" | "restore" | "tag" | "untag" | "move"} BulkAction */
/** @typedef {Record<string, string | string[] | number | boolean>} Selected Ids as `items`, or filters, or `all`. */

/** @type {(exam: string, query: Query) => Promise<T.Page<T.Item>>} */
export const findItems = (exam, query) => json("GET", inExam(exam, "items"), { query: { ...query, brief: true } });

/** @type {(exam: string) => Promise<T.ItemFilters>} */
export const itemFilters = (exam) => json("GET", inExam(exam, "item-filters"));

/** @type {(exam: string, change: {action: BulkAction, name?: string}, selected: Selected) => Promise<T.BulkChange>} */
export const changeItems = (exam, change, selected) =>
  json("POST", inExam(exam, "bulk-changes"), { json: { ...change, ...selected } });

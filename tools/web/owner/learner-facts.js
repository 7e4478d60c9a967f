/** @import {Listed} from "./learners-api.js" */
import { count } from "../shared/format.js";

/**
 * What tells a learner from another of the same name.
 * @param {Listed} one
 */
export function learnerFacts({ learner, name, group, answers }) {
  return [learner !== name && `id ${learner}`, group, count(answers, "answer")].filter(Boolean).join(" · ");
}

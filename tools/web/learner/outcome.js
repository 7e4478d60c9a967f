// How a question or one of its parts was marked, in words, a tone and an icon.

/** @import {IconName} from "../shared/icons.js" */

/**
 * @param {{answered: boolean, score: number, max_score: number, withheld?: string | null}} marked
 * @returns {{name: string, tone: string, icon: IconName}}
 */
export function outcomeOf({ answered, score, max_score: most, withheld }) {
  if (withheld) {
    return { name: "Held back", tone: "neutral", icon: "mock" };
  }
  if (!answered) {
    return { name: "Not answered", tone: "neutral", icon: "cross" };
  }
  if (score === most) {
    return { name: "Right", tone: "good", icon: "check" };
  }
  return score > 0
    ? { name: `Partly right (${score} of ${most})`, tone: "warning", icon: "partly" }
    : { name: "Wrong", tone: "bad", icon: "cross" };
}

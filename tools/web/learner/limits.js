// What practice is limited to, in words.

/** @import {PracticeLimits} from "../shared/types.js" */
import { count } from "../shared/format.js";

export const SOURCE_NAMES = {
  all: "All questions",
  unseen: "Unseen",
  missed: "Missed",
  due: "Due for review",
  bookmarked: "Bookmarked",
};

export const NO_DOMAIN = "Other questions";

/** @param {PracticeLimits} limits */
export function limitsInWords({ only, domains, topics, items }) {
  const names = [...domains.map((domain) => domain || NO_DOMAIN), ...topics];
  const named = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names;
  const chosen = items.length > 0 && count(items.length, "chosen question");
  return [only && SOURCE_NAMES[only], named.join(", "), chosen].filter(Boolean).join(" · ");
}

// How the community and other learners answered a marked question.

/** @import {AnswerShares, ReviewedQuestion} from "../shared/types.js" */
import { finePrint, note } from "../shared/blocks.js";
import { el, svg } from "../shared/dom.js";
import { count, labelList, percent } from "../shared/format.js";

/** @type {(name: string, share: number) => HTMLElement} */
function shareBar(name, share) {
  const bar = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("rect", { width: "100%", height: 6, rx: 3 }),
    svg("rect", { class: "chosen", width: `${share * 100}%`, height: 6, rx: 3 }),
  );
  return el("p", {}, el("span", {}, name), " ", bar, el("span", { class: "number" }, percent(share)));
}

/**
 * The shares of those who chose one option.
 * @param {ReviewedQuestion} question
 * @param {string} label
 */
export function optionShares({ options, community, learners }, label) {
  const place = options.findIndex((option) => option.label === label);
  /** @type {(name: string, shares: AnswerShares | null) => HTMLElement[]} */
  const line = (name, shares) => (shares?.option_shares.length ? [shareBar(name, shares.option_shares[place])] : []);
  const lines = [...line("Community", community), ...line("Learners", learners)];
  return lines.length > 0 && el("div", { class: "shares" }, lines);
}

/** @param {ReviewedQuestion} question */
export function crowdSummary({ community, learners, community_prefers: preferred, key }) {
  const sentences = [
    learners &&
      `${percent(learners.share_right ?? 0)} of ${count(learners.answers, "other learner")} were right at their first try.`,
    community && `The community's shares rest on ${count(community.answers, "vote")}.`,
  ].filter(Boolean);
  const dispute =
    preferred.length > 0 &&
    note(
      "warning",
      el("strong", {}, "The key is disputed"),
      `The community clearly prefers ${labelList(preferred)} to ${labelList(key)}. Voters can be wrong, so weigh both.`,
    );
  return (
    (sentences.length > 0 || dispute) &&
    el("div", { class: "stack" }, sentences.length > 0 && finePrint(sentences.join(" ")), dispute)
  );
}

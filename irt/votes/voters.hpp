#pragma once

#include <span>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/votes/vote_posterior.hpp"

namespace ogive::irt {

/// How the voters differ from the learners, which shows where votes and logs cover the same items.
struct Voters {
  Normal population;  // Their abilities, on the learners' scale.
  /// The SD of the log-odds by which voters find an item easier or harder than their ability explains, as when a
  /// wrong answer catches on in a forum. It caps what any number of votes can tell.
  double item_noise = 0.25;
};

/// What one of these votes is worth, in 0..1 of an independent answer.
[[nodiscard]] double vote_worth(const Votes& votes, const Voters& voters);

/// The derivatives of vote_worth * log Binomial(right | total, the voters' share right) at the item's centre.
[[nodiscard]] ItemEvidence vote_term(const Votes& votes, const Voters& voters, const ItemPosterior& item);

/// The learners' mean ability less the voters', by marginal likelihood under a N(0, 0.7^2) prior. `voted` describes
/// the items from their votes alone, on the voters' scale; answers to items without votes are left out.
[[nodiscard]] double learners_lead(std::span<const ItemPosterior> voted, std::span<const Votes> votes,
                                   const Responses& responses);

/// Voters::item_noise, from how well each item's votes are predicted by everything else known about it. `joint` is the
/// posterior from the logs and from the votes as `voters` weighed them.
[[nodiscard]] double estimate_item_noise(std::span<const ItemPosterior> joint, std::span<const Votes> votes,
                                         const Voters& voters);

}  // namespace ogive::irt

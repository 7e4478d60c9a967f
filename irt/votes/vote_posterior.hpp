#pragma once

#include <optional>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"

// Votes tell how easy an item is for the voters and nothing else. So the one unknown here is the item's "plain
// difficulty": the b of an item with a = 1 and c = 0 that the same share of a standard normal population gets right.

namespace ogive::irt {

struct Votes {
  double right = 0.0;  // For the key.
  double total = 0.0;
};

/// The share right at a plain difficulty: the integral of logistic(theta - difficulty) over N(0, 1).
[[nodiscard]] double plain_share(double difficulty);

/// log Binomial(votes.right | votes.total, plain_share(difficulty)), less its constant.
[[nodiscard]] double vote_log_likelihood(const Votes& votes, double difficulty);

/// The posterior over plain difficulty. Without a prior it is flat between -12 and 12.
[[nodiscard]] GridDistribution plain_difficulty_posterior(const Votes& votes, const std::optional<Normal>& prior);

/// What votes cannot tell, and so keeps its prior.
struct ItemShape {
  double slope = 1.0;
  double slope_sd = 0.3;
  double guessing = 0.0;
};

struct VotedItem {
  ItemPosterior item;
  Range share_right;
};

/// The item of that shape whose share right has this posterior. An item that fewer get right than guessing would
/// explain has tempting distractors, so its guessing floor is lowered to stay below the share.
[[nodiscard]] VotedItem item_from_votes(const GridDistribution& plain_difficulty, const ItemShape& shape);

}  // namespace ogive::irt

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ogive/irt/votes/vote_posterior.hpp"

namespace ogive::irt {

enum class DifficultyLabel { none, easy, medium, hard };

/// What is known about an item before anyone answers it.
struct ItemTraits {
  std::size_t domain = 0;
  DifficultyLabel label = DifficultyLabel::none;
};

/// Each item's prior over plain difficulty, learned from the whole bank by empirical Bayes:
///   difficulty ~ N(bank mean + domain effect + label effect, spread^2).
/// Weak hyperpriors keep it sensible for a bank of one item or with no votes, and the doubt that remains about the
/// means widens the result. `votes` and `traits` have one entry per item.
[[nodiscard]] std::vector<Normal> learn_difficulty_priors(std::span<const Votes> votes,
                                                          std::span<const ItemTraits> traits);

}  // namespace ogive::irt

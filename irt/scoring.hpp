#pragma once

#include <optional>
#include <span>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt {

struct AbilityEstimate {
  double ability = 0.0;
  double se = 1.0;
};

enum class ScoringMethod {
  eap,  // Posterior mean and standard deviation (Bock & Mislevy 1982).
  map,  // Posterior mode; se = 1 / sqrt(test information + prior precision).
  wle,  // Warm's (1989) weighted likelihood; se = 1 / sqrt(test information).
  ml,   // Maximum likelihood; se = 1 / sqrt(test information).
};

/// A learner's posterior over ability, on the items' averaged curves. The grid follows the posterior, so it stays
/// accurate for thousands of answers and for very steep items. `responses` index `items`.
[[nodiscard]] GridDistribution ability_posterior(std::span<const ItemPosterior> items,
                                                 std::span<const Response> responses, const Normal& prior = {});

/// EAP and MAP always exist. WLE and ML, which ignore `prior`, are empty when their criterion has no finite maximum:
/// with no answers, or for ML when all are right, all are wrong, or guessing explains them best.
[[nodiscard]] std::optional<AbilityEstimate> estimate_ability(std::span<const ItemPosterior> items,
                                                              std::span<const Response> responses,
                                                              ScoringMethod method = ScoringMethod::eap,
                                                              const Normal& prior = {});

}  // namespace ogive::irt

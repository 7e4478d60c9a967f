#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ogive/analytics/evaluation/metrics.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

/// Two logs of the same learners and items, numbered alike.
struct SplitLog {
  irt::Responses training;
  irt::Responses held_out;
};

/// Holds out `share` of the responses, rounded to the nearest whole number, drawn at random.
[[nodiscard]] SplitLog split_at_random(const irt::Responses& responses, double share, std::uint64_t seed);

/// Predicts each held-out response from the item's averaged curve and the learner's posterior after their training
/// responses.
[[nodiscard]] PredictionScores score_model(const SplitLog& log, std::span<const irt::ItemPosterior> items,
                                           const irt::Normal& population);

/// A way to predict that needs no model. Shares right are pulled a little toward the overall one.
struct Baseline {
  std::string_view name;
  std::string_view description;
  PredictionScores scores;
};

/// The overall share right, the learner's, the item's, and the last two added on the log-odds scale.
[[nodiscard]] std::vector<Baseline> score_baselines(const SplitLog& log);

}  // namespace ogive::analytics

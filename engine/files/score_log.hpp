#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::engine {

struct LearnerScore {
  std::string learner;
  std::size_t answers = 0;
  std::optional<irt::AbilityEstimate> estimate;
};

/// Scores each learner's first attempts against exact parameters. Throws data::Error, naming the line, for an item
/// that has none.
[[nodiscard]] std::vector<LearnerScore> score_log(std::span<const data::ParameterRow> parameters,
                                                  const data::ResponseLog& log, irt::ScoringMethod method,
                                                  const irt::Normal& prior = {});

/// learner, answers, ability and ability_se; the last two are empty where there is no estimate.
[[nodiscard]] std::string scores_csv(std::span<const LearnerScore> scores);

}  // namespace ogive::engine

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/plain_tables.hpp"
#include "ogive/engine/workspace.hpp"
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
                                                  const data::ResponseLog& log, irt::ScoringMethod method);

/// The chance of a right answer for each pair, averaged over what is known of the learner and of the item. An unknown
/// learner is one of the population, and an unknown item a typical one.
[[nodiscard]] std::vector<double> predict_answers(const Exam& exam, std::span<const data::LearnerItemPair> pairs);

}  // namespace ogive::engine

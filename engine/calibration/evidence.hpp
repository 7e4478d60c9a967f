#pragma once

#include <memory>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/calibration/history_sample.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/responses.hpp"
#include "ogive/irt/votes/difficulty_prior.hpp"

namespace ogive::engine {

/// Fewer learners, often the owner trying things out, are not taken for the population.
inline constexpr std::int64_t kLearnersForPopulation = 10;

/// All that a calibration takes in, from one moment. The vectors are by ItemIndex.
struct Evidence {
  std::shared_ptr<const data::Bank> bank;
  std::shared_ptr<const CalibratedBank> previous;  // The active calibration, if any.
  std::int64_t revision = 0;
  std::vector<irt::Votes> votes;
  std::vector<irt::ItemTraits> traits;
  std::vector<double> guessing;  // The prior chance of guessing right.
  irt::Responses first_attempts;
  std::vector<data::Choice> choices;  // Of those attempts, as in analytics::Log.
  std::size_t too_fast = 0;           // First attempts that were left out for that reason.
  HistorySample sample;
  std::vector<std::int64_t> response_counts;
  std::int64_t learners = 0;  // With at least one response.

  [[nodiscard]] bool has_votes() const;
  [[nodiscard]] bool voters_set_the_scale() const { return learners < kLearnersForPopulation && has_votes(); }
};

[[nodiscard]] Evidence gather_evidence(const Exam& exam);

}  // namespace ogive::engine

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ogive/analytics/learning/suspects.hpp"
#include "ogive/analytics/readiness/counted_answers.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/responses.hpp"
#include "ogive/irt/votes/difficulty_prior.hpp"

namespace ogive::engine {

/// Fewer learners, often the owner trying things out, are not taken for the population.
inline constexpr std::int64_t kLearnersForPopulation = 10;

/// A result on the real exam, with what was known of the learner before it.
struct RealResult {
  bool passed = false;
  std::optional<data::Time> time;
  analytics::CountedAnswers before;
};

/// All that a calibration takes in, from one moment. The vectors are by ItemIndex.
struct Evidence {
  std::shared_ptr<const data::Bank> bank;
  std::shared_ptr<const CalibratedBank> previous;  // The active calibration, if any.
  std::int64_t revision = 0;
  std::vector<int> meanings;
  std::vector<irt::Votes> votes;
  std::vector<irt::ItemTraits> traits;
  std::vector<double> guessing;  // The prior chance of guessing right.
  std::vector<irt::ItemForm> forms;
  irt::Responses first_attempts{0};
  std::vector<data::Choice> choices;                 // Of those attempts, as in analytics::Log.
  std::vector<data::Learner> roll;                   // The learners, in the order of `first_attempts`,
  std::vector<analytics::CountedAnswers> histories;  // and all their answers.
  std::vector<RealResult> real_results;
  std::vector<analytics::Suspect> left_out;
  std::vector<std::int64_t> response_counts;
  std::int64_t learners = 0;  // With at least one response.

  /// Sets the last two from `first_attempts`.
  void count_responses();
  /// Forgets these learners' answers. They must be in order.
  void leave_out(std::span<const analytics::Suspect> suspects);

  [[nodiscard]] bool has_votes() const;
  [[nodiscard]] bool voters_set_the_scale() const { return learners < kLearnersForPopulation && has_votes(); }
};

[[nodiscard]] Evidence gather_evidence(const Exam& exam);

/// The learners whose answers do not look like honest attempts at items with these curves.
[[nodiscard]] std::vector<analytics::Suspect> screen_learners(const Evidence& evidence,
                                                              std::span<const irt::ItemPosterior> items,
                                                              const irt::Normal& population,
                                                              analytics::Proof proof = analytics::Proof::convincing);

}  // namespace ogive::engine

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ogive/analytics/audit/statistics/log.hpp"
#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::engine {

/// Only a learner's first attempt at an item counts: a later one says more about memory than about ability.
class FirstAttemptRule {
 public:
  void start_learner(std::size_t item_count) {
    last_met_by_.resize(std::max(last_met_by_.size(), item_count));
    ++learner_;
  }
  /// Takes in the learner's next attempt, oldest first.
  bool counts(std::size_t item) { return std::exchange(last_met_by_[item], learner_) != learner_; }

 private:
  std::vector<std::uint64_t> last_met_by_;
  std::uint64_t learner_ = 0;
};

/// The first attempt at each item in a history, marked with today's keys.
[[nodiscard]] std::vector<data::Response> first_attempts(const data::Bank& bank,
                                                         std::span<const data::Response> history);

[[nodiscard]] std::vector<irt::Response> marks_of(std::span<const data::Response> responses);

enum class LogDetail { choices, times_and_groups };

/// Every learner's first attempts, in the order of data::load_learners, with the options chosen and, if asked for, the
/// times and the groups. What the log lacks takes no memory.
[[nodiscard]] analytics::audit::Log load_first_attempts(const Exam& exam, LogDetail detail = LogDetail::choices);

}  // namespace ogive::engine

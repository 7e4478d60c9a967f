#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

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

}  // namespace ogive::engine

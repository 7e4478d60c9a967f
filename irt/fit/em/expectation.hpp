#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ogive/irt/fit/em/kernels.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::irt::em {

/// Calls `task(item)` for every item, on all cores once there are enough items to repay that.
template <typename Task>
void for_each_item(std::size_t count, const Task& task) {
  constexpr std::size_t kItemsPerTask = 128;
  parallel_for(count, kItemsPerTask, task);
}

/// How many wrong and right answers to an item are expected to have come from each node.
struct ExpectedCounts {
  NodeRow wrong;
  NodeRow right;
  double variance_sum = 0.0;  // Of the posteriors of those who answered.
};

/// The E-step. Learners are split into blocks by the log alone, and blocks are summed in order, so the number of
/// threads never shows in the result.
class Expectation {
 public:
  explicit Expectation(const Responses& responses);

  /// Takes every learner's posterior under these items, which are on the standard scale.
  void update(std::span<const ItemPosterior> items);

  [[nodiscard]] ExpectedCounts counts(std::size_t item) const;
  [[nodiscard]] const LearnerSums& learners() const { return learners_; }
  [[nodiscard]] NodePosterior posterior(std::size_t learner) const;

 private:
  struct Block {
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<NodeRow> counts;
    std::vector<float> variances;
    LearnerSums sums;
  };

  const Responses& responses_;
  std::vector<NodeRow> table_;
  std::vector<Block> blocks_;
  LearnerSums learners_;
};

}  // namespace ogive::irt::em

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <Eigen/Core>

#include "ogive/irt/fit/kernels.hpp"
#include "ogive/irt/fit/outcome_rows.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::irt::em {

/// Calls `task(item)` for every item, on all cores once there are enough items to repay that.
template <typename Task>
void for_each_item(std::size_t count, const Task& task) {
  constexpr std::size_t kItemsPerTask = 128;
  parallel_for(count, kItemsPerTask, task);
}

[[nodiscard]] inline auto as_vector(const NodeRow& row) {
  return Eigen::Vector<float, kNodeCount>::MapAligned(row.at.data());
}
[[nodiscard]] inline auto as_vector(NodeRow& row) {
  return Eigen::Vector<float, kNodeCount>::MapAligned(row.at.data());
}

/// The E-step. Learners are split into blocks by the log alone, and blocks are summed in order, so the number of
/// threads never shows in the result.
class Expectation {
 public:
  /// `groups` is empty or has each learner's.
  explicit Expectation(const OutcomeRows& rows, std::span<const std::uint32_t> groups = {});
  /// One whose counts, by item, were taken elsewhere. It has no posteriors, and never changes.
  Expectation(const OutcomeRows& rows, std::span<const ExpectedCounts> given, const LearnerSums& learners)
      : rows_(rows), given_(given), learners_(learners) {}

  /// Takes every learner's posterior under these items and groups, which are on the standard scale.
  void update(std::span<const ItemPosterior> items, std::span<const Normal> groups = {});

  [[nodiscard]] bool is_given() const { return !given_.empty(); }
  [[nodiscard]] const LearnerSums& group(std::size_t number) const { return group_sums_[number]; }
  [[nodiscard]] ExpectedCounts counts(std::size_t item) const;
  [[nodiscard]] const LearnerSums& learners() const { return learners_; }
  [[nodiscard]] NodePosterior posterior(std::size_t learner) const;

 private:
  struct Block {
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<NodeRow> counts;
    std::vector<float> variances;
    std::vector<std::pair<std::uint32_t, LearnerSums>> runs;  // Of neighbours who are in one group.
  };

  [[nodiscard]] std::uint32_t group_of(std::size_t learner) const { return groups_.empty() ? 0 : groups_[learner]; }

  const OutcomeRows& rows_;
  std::span<const std::uint32_t> groups_;
  std::span<const ExpectedCounts> given_;
  std::vector<NodeRow> table_;
  std::vector<NodePrior> priors_;  // By group, like the next.
  std::vector<LearnerSums> group_sums_;
  std::vector<Block> blocks_;
  LearnerSums learners_;
};

}  // namespace ogive::irt::em

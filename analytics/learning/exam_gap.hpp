#pragma once

#include <array>
#include <cstddef>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {

/// What results on the real exam say about how many levels harder than the bank it is.
class ExamGap {
 public:
  /// `belief` is the one from before the exam. A result is ignored if it was too early to forecast it.
  void add(const Belief& belief, bool passed);

  [[nodiscard]] std::size_t results() const { return results_; }
  /// The posterior's mean and SD; both zero without results.
  [[nodiscard]] irt::Normal estimate() const;

 private:
  static constexpr std::size_t kNodes = 31;
  static constexpr double kWidest = 3.0;

  std::array<double, kNodes> log_likelihoods_{};
  std::size_t results_ = 0;
};

/// How much lower on the real exam than on the bank a learner scores who is just at the pass mark there.
[[nodiscard]] irt::Range score_lost_to_gap(const ExamModel& model);

}  // namespace ogive::analytics

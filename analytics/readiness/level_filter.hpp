#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/exam_model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

/// A run of answers during which the learner's level is taken as constant.
struct Sitting {
  std::size_t answers = 0;
  std::optional<std::int64_t> time;  // When it ended, in seconds since 1970.
};

/// The answers that count towards one learner's readiness, oldest first.
struct CountedAnswers {
  std::vector<irt::Response> answers;
  std::vector<Sitting> sittings;  // Their answers add up to all of them.
  SetAside set_aside;

  /// Calls `visit` with each sitting and its answers.
  template <typename Visit>
  void for_each_sitting(const Visit& visit) const {
    std::span<const irt::Response> remaining = answers;
    for (const Sitting& sitting : sittings) {
      visit(sitting, remaining.first(sitting.answers));
      remaining = remaining.subspan(sitting.answers);
    }
  }
};

/// A learner's level in each domain, given the bank's curves and how levels vary: a joint normal, kept by
/// assumed-density filtering. The answers of one sitting in one domain are absorbed together, by matching the exact
/// mean and variance.
class LevelFilter {
 public:
  /// A new learner, whose overall level (the domains' by their weights) is standard normal.
  LevelFilter(const ExamModel& model, const BankCurves& curves, const LevelVariation& variation);

  /// Takes in the next sitting, after the change that is expected since the one before.
  void absorb(const Sitting& sitting, std::span<const irt::Response> answers);
  /// For the sittings to come.
  void set_variation(const LevelVariation& variation) { variation_ = variation; }

  /// Widens the belief by what may have changed since the last sitting.
  void wait_until(std::optional<std::int64_t> time);

  [[nodiscard]] const BankCurves& curves() const { return *curves_; }
  [[nodiscard]] irt::Normal level(std::size_t domain) const;
  [[nodiscard]] irt::Normal overall_level() const;
  [[nodiscard]] double covariance(std::size_t first, std::size_t second) const {
    return covariance_[first * means_.size() + second];
  }
  /// The log of the chance of the answers so far.
  [[nodiscard]] double log_evidence() const { return log_evidence_; }

 private:
  void widen(double overall_variance, double domain_variance);
  void drift(double variance);
  void absorb(std::span<const irt::Response> answers);
  void absorb(std::size_t domain, const irt::Curve& log_likelihood);

  const ExamModel* model_;
  const BankCurves* curves_;
  LevelVariation variation_;
  std::vector<double> means_;
  std::vector<double> covariance_;
  std::optional<std::int64_t> time_;
  std::size_t last_answers_ = 0;  // In the latest sitting.
  double log_evidence_ = 0.0;
};

}  // namespace ogive::analytics

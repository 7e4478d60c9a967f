#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/exam_model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

/// How one learner's level varies. The defaults hold until a calibration has logs to learn from.
struct LevelVariation {
  double domain_sd = 0.35;    // Between domains.
  double topic_sd = 0.35;     // Between the topics of a domain.
  double sitting_gain = 0.0;  // The mean and SD of the change from one sitting to the next.
  double sitting_sd = 0.23;
  double monthly_sd = 0.15;  // The change that 30 days bring, with or without practice.
};

/// A run of answers during which the learner's level is taken as constant.
struct Sitting {
  std::size_t answers = 0;
  std::optional<std::int64_t> time;  // When it ended, in seconds since 1970.
};

/// The answers that count towards one learner's readiness, oldest first.
struct CountedAnswers {
  std::vector<irt::Response> answers;
  std::vector<Sitting> sittings;  // Their answers add up to all of them.
};

/// What is believed about a learner's level in each domain: a joint normal, kept up to date by assumed-density
/// filtering. The answers of one sitting in one domain are absorbed together, by matching the exact mean and variance.
class Belief {
 public:
  /// A new learner, whose overall level (the domains' by their weights) is standard normal.
  Belief(const ExamModel& model, const BankCurves& curves, const LevelVariation& variation);

  /// Absorbs the sittings in order, calling `after_sitting` with each one's number and answers.
  using SittingVisitor = std::function<void(std::size_t, std::span<const irt::Response>)>;
  void follow(const CountedAnswers& counted, const SittingVisitor& after_sitting = {});
  /// Widens the belief by what may have changed since the last sitting.
  void wait_until(std::optional<std::int64_t> time);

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
  void absorb(std::size_t domain, const LevelCurve& log_likelihood);

  const ExamModel* model_;
  const BankCurves* curves_;
  LevelVariation variation_;
  std::vector<double> means_;
  std::vector<double> covariance_;
  std::optional<std::int64_t> time_;
  double log_evidence_ = 0.0;
};

}  // namespace ogive::analytics

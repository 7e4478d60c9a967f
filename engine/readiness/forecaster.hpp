#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/belief.hpp"
#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"

namespace ogive::engine {

/// Turns answers into forecasts under one calibration. Get it from Exam::derived; threads may share it.
class Forecaster {
 public:
  /// The work per learner grows with the square of the domains, so any past this many, the lightest, are pooled.
  static constexpr std::size_t kMostDomains = 64;

  explicit Forecaster(std::shared_ptr<const CalibratedBank> calibrated);

  [[nodiscard]] const data::Bank& bank() const { return *calibrated_->bank; }
  [[nodiscard]] const analytics::ExamModel& model() const { return model_; }
  [[nodiscard]] const std::shared_ptr<const analytics::Assumptions>& assumptions() const { return assumptions_; }

  /// P(pass) for a learner whose ability is known: the exam's draw of questions and its pass mark remain.
  [[nodiscard]] double pass_probability_at(double ability) const { return model_.pass_probability_at(ability); }

  /// P(pass) from the answers of one sitting alone.
  [[nodiscard]] double pass_probability_after(std::span<const irt::Response> answers) const;

  [[nodiscard]] analytics::Readiness assess(const data::Learner& learner, const analytics::CountedAnswers& counted,
                                            data::Time now) const;

 private:
  std::shared_ptr<const CalibratedBank> calibrated_;
  analytics::ExamModel model_;
  std::shared_ptr<const analytics::Assumptions> assumptions_;
};

}  // namespace ogive::engine

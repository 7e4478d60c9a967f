#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/data/store/sessions/shown_keys.hpp"
#include "ogive/engine/calibrated_bank.hpp"

namespace ogive::engine {

/// A history sorted into what counts towards readiness and what does not.
struct SiftedHistory {
  analytics::CountedAnswers counted;
  analytics::SetAside set_aside;
};

/// Turns histories into forecasts under one calibration. Get it from Exam::derived; threads may share it.
class Forecaster {
 public:
  /// The work per learner grows with the square of the domains, so any past this many, the lightest, are pooled.
  static constexpr std::size_t kMostDomains = 64;

  explicit Forecaster(std::shared_ptr<const CalibratedBank> calibrated);

  [[nodiscard]] const data::Bank& bank() const { return *calibrated_->bank; }
  [[nodiscard]] const analytics::ExamModel& model() const { return model_; }
  [[nodiscard]] const analytics::LevelVariation& variation() const { return variation_; }
  [[nodiscard]] const std::shared_ptr<const analytics::Assumptions>& assumptions() const { return assumptions_; }

  /// P(pass) for a learner whose ability is known: the exam's draw of questions and its pass mark remain.
  [[nodiscard]] double pass_probability_at(double ability) const { return model_.pass_probability_at(ability); }

  /// Keeps first attempts that were read and whose key the learner had not been shown, marked with today's keys. A new
  /// session or a long pause starts a sitting.
  [[nodiscard]] SiftedHistory sift(std::span<const data::Response> history,
                                   std::span<const data::ShownKey> shown_keys = {}) const;
  [[nodiscard]] analytics::Readiness assess(const data::Learner& learner, const SiftedHistory& history,
                                            data::Time now) const;

 private:
  struct ItemRules {
    float least_seconds = 0.0F;
    bool held = false;
  };

  std::shared_ptr<const CalibratedBank> calibrated_;
  analytics::ExamModel model_;
  analytics::LevelVariation variation_;
  std::shared_ptr<const analytics::Assumptions> assumptions_;
  std::vector<ItemRules> item_rules_;
};

}  // namespace ogive::engine

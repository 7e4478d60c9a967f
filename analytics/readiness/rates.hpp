#pragma once

#include <string>
#include <vector>

#include "ogive/analytics/readiness/memory.hpp"
#include "ogive/data/records/calibration_summary.hpp"

namespace ogive::analytics {

/// How learners differ, learn and remember, in levels. The defaults hold until a calibration has logs to learn from.
struct LearnerRates {
  double start_mean = 0.0;  // The overall level of a new learner.
  double start_sd = 1.0;
  double domain_sd = 0.35;  // Between one learner's domains.
  double topic_sd = 0.35;   // Between the topics of a domain.
  double passage_sd = 0.5;  // Of their own shift on all the questions of one passage.

  double sitting_gain = 0.0;  // The mean and SD of the change that a sitting brings.
  double sitting_sd = 0.23;
  double pace_sd = 0.0;          // How that mean varies between learners.
  double monthly_sd = 0.15;      // The change that 30 days bring, with or without practice.
  double domain_drift = 0.25;    // The share of the variance of a change that each domain has to itself.
  double untimed_sitting = 0.0;  // The share of a sitting that an answer without a time stands for.
  double early_gain = 0.0;       // Times the log of the answers so far.
  double topic_gain = 0.0;       // The same for one topic.
  double topic_step_sd = 0.0;    // The change in a topic from one of its answers to the next.

  double form_sd = 0.0;    // The form of the day, which starts afresh in each sitting.
  double form_kept = 0.9;  // From one answer to the next.

  MemoryRates memory;

  // The SD that doubt about all these rates leaves in the level of a learner with that many answers or more. It is
  // large where the logs can hardly tell learning from memory, or from easy late questions.
  double level_doubt = 0.0;
  double level_doubt_answers = 1.0;

  /// Those of a learner who changes quickly and unevenly, or if these already do, of one who improves steadily.
  [[nodiscard]] LearnerRates at_other_pace() const;
  /// Whether nothing changes from one answer to the next, so that a sitting's answers can be taken in together.
  [[nodiscard]] bool is_steady() const { return untimed_sitting == 0.0 && early_gain == 0.0 && form_sd == 0.0; }
};

/// What a log must hold to bear on a rate. The values are bits.
enum Shown : unsigned {
  kDomainsShown = 1U << 0U,  // Several, in one learner's answers.
  kTopicsShown = 1U << 1U,
  kSittingsShown = 1U << 2U,
  kDaysShown = 1U << 3U,
  kStudyShown = 1U << 4U,  // Learners change as they answer.
  kRepeatsShown = 1U << 5U,
  kTimedRepeatsShown = 1U << 6U,
  kUntimedRepeatsShown = 1U << 7U,
  kPassagesShown = 1U << 8U,  // Several questions on one.
};

/// One number of LearnerRates. Its prior is normal around its default.
struct Rate {
  std::string name;
  double* value = nullptr;
  unsigned needs = 0;
  double prior_sd = 1.0;  // Zero for one that is set, and not estimated.
  double low = -10.0;
  double high = 10.0;
};

/// Every one, always in the same order, pointing into `rates`.
[[nodiscard]] std::vector<Rate> each_rate(LearnerRates& rates);

/// What the calibration learned, and the defaults for the rest.
[[nodiscard]] LearnerRates rates_of(const data::CalibrationSummary& summary);

/// Notes in `summary` the rates whose needs are among `shown`.
void store_rates(LearnerRates rates, unsigned shown, data::CalibrationSummary& summary);

}  // namespace ogive::analytics

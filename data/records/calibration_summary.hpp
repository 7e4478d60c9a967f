#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ogive/data/records/time.hpp"

namespace ogive::data {

/// What a calibration says about the bank as a whole.
struct CalibrationSummary {
  int number = 0;  // From 1 within its exam.
  Time created_at = 0;
  std::string model;  // Such as 2pl or gpcm.
  std::string basis;  // prior, votes, logs, votes and logs, or imported.
  bool converged = true;
  std::int64_t items = 0;
  std::int64_t learners = 0;
  std::int64_t responses = 0;
  std::int64_t votes = 0;
  double ability_mean = 0.0;  // The population on the exam's scale, and so the prior for a new learner.
  double ability_sd = 1.0;
  bool scale_settled = false;          // Later calibrations are linked to this one.
  double discrimination_log_sd = 0.0;  // Doubt about the bank's typical a, shared by all items: the SD of its log.
  std::optional<double> voter_offset;  // The voters' mean ability less the learners', where it could be estimated.
  std::optional<double> vote_worth;    // What one vote counts for, in responses.
  std::int64_t evidence_revision = 0;  // The exam's at the time; a later one makes this calibration stale.
  // How one learner's ability varies, in population SDs; each is empty where the logs could not show it.
  std::optional<double> domain_sd;     // Between domains.
  std::optional<double> topic_sd;      // Between the topics of a domain.
  std::optional<double> sitting_gain;  // The mean and SD of its change from one sitting to the next.
  std::optional<double> sitting_sd;
  std::optional<double> monthly_sd;             // Its change over 30 days.
  std::map<std::string, double> learner_rates;  // All that the logs showed of how learners learn and remember, by name.
  // How much harder than the bank the real exam is, in population SDs, and the results on it that say so.
  std::int64_t real_results = 0;
  double exam_gap = 0.0;
  double exam_gap_se = 0.0;
};

}  // namespace ogive::data

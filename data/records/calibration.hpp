#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

/// An item's posterior: its log-odds are a * theta + intercept, so b = -intercept / a.
struct ItemParameters {
  double a = 1.0;
  double b = 0.0;
  double c = 0.0;
  double a_se = 0.0;
  double b_se = 0.0;
  double intercept_se = 0.0;
  double covariance = 0.0;  // Of a and the intercept.
  double p_correct = 0.5;   // The modelled share of the population that gets it right, and its 90% range.
  double p_low = 0.5;
  double p_high = 0.5;
  std::int64_t responses = 0;  // The first attempts and the votes behind it.
  std::int64_t votes = 0;
  bool anchor = false;  // Held fixed by later calibrations.
  Choice key;           // The key that its evidence was marked with; empty for imported parameters and bare items.

  friend bool operator==(const ItemParameters&, const ItemParameters&) = default;
};

/// What a calibration says about the bank as a whole.
struct CalibrationSummary {
  int number = 0;  // From 1 within its exam.
  Time created_at = 0;
  std::string model;  // rasch, 1pl, 2pl or 3pl.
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
  std::optional<double> monthly_sd;  // Its change over 30 days.
};

struct Calibration {
  CalibrationSummary summary;
  /// By ItemIndex, one per item of the bank; empty for an item that it does not cover.
  std::vector<std::optional<ItemParameters>> items;
};

}  // namespace ogive::data

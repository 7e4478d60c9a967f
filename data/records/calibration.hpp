#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/calibration_summary.hpp"
#include "ogive/data/records/choice.hpp"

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

  std::string step_model;     // With part marks: gpcm or graded.
  std::vector<double> steps;  // Their mean is b.
  /// In a nested model, the intercepts of wrong_answers_to() and then their slopes, and the options that they are for.
  std::vector<double> wrong_answers;
  std::uint32_t options_fingerprint = 0;

  friend bool operator==(const ItemParameters&, const ItemParameters&) = default;
};

struct Calibration {
  CalibrationSummary summary;
  /// By ItemIndex, one per item of the bank; empty for an item that it does not cover.
  std::vector<std::optional<ItemParameters>> items;
};

}  // namespace ogive::data

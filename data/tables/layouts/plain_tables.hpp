#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

struct ParameterRow {
  std::string item;
  double a = 1.0;
  double b = 0.0;
  double c = 0.0;
  std::string domain;
  std::size_t line = 0;

  std::string step_model;     // With two steps or more: gpcm or graded.
  std::vector<double> steps;  // Empty for a right-or-wrong item. Otherwise b is their mean, and c is 0.
  std::vector<int> scores;    // Of the categories, rising; empty for 0, 1, 2 and so on.

  // Of a nested item: its wrong answers as a log spells them, each with an intercept and a slope.
  std::vector<std::string> wrong_answers;
  std::vector<double> wrong_intercepts;
  std::vector<double> wrong_slopes;
};

/// `item,a,b` and optionally `c,domain`, or the tables of catR and mirt. Items are distinct and values finite.
[[nodiscard]] std::vector<ParameterRow> read_parameters(InputFile file, Reading& reading);

struct LearnerItemPair {
  std::string learner;
  std::string item;
};

/// `learner,item`, in the file's order.
[[nodiscard]] std::vector<LearnerItemPair> read_pairs(InputFile file, Reading& reading);

struct OutcomeRow {
  std::string learner;
  bool passed = false;
  std::optional<Time> time;
  Place place;
  bool states_forecast = false;  // Then an empty prior_forecast says that there was none.
  std::optional<double> prior_forecast;
  bool self_reported = false;
};

/// `learner,passed` and optionally `time`, `prior_forecast` and `self_reported`. A date without a time is the end of
/// that day.
[[nodiscard]] std::vector<OutcomeRow> read_outcomes(InputFile file, Reading& reading);

}  // namespace ogive::data

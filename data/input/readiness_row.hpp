#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogive/data/records/blueprint.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

struct StoredScore {
  std::size_t answers = 0;
  double expected = 0.0;
  double low = 0.0;
  double high = 0.0;
};

/// One recorded estimate with what it assumed, as it is exported and imported.
struct ReadinessRow {
  std::string learner;
  Time created_at = 0;
  int calibration = 0;  // Its number in the database that made the estimate.
  std::string verdict;
  double pass_probability = 0.0;
  StoredScore score;
  double ability = 0.0;
  double ability_se = 0.0;
  int questions = 0;
  PassMark pass_mark;
  std::vector<std::string> domain_names;
  std::vector<StoredScore> domain_scores;  // One for each name.
  std::size_t line = 0;
};

}  // namespace ogive::data

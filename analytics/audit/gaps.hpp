#pragma once

#include <span>
#include <string>
#include <vector>

#include "ogive/analytics/answers/log.hpp"
#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/data/records/blueprint.hpp"

namespace ogive::analytics::audit {

/// The real exam that the bank has to serve.
struct ExamTarget {
  std::vector<data::DomainWeight> domains;  // The weights sum to 1.
  int questions = 50;
  double pass_mark = 0.7;
};

struct DomainCoverage {
  std::string domain;
  std::size_t items = 0;
  std::size_t needed = 0;           // What one exam draws from it.
  std::vector<double> information;  // At each of Coverage::abilities.
};

struct Gap {
  std::string domain;
  std::size_t missing = 0;
  std::string kind;  // "harder", "easier" or "more".
  std::string advice;
};

/// Abilities are in standard deviations of the population, and information is on the same scale.
struct Coverage {
  std::vector<double> abilities;
  double pass_ability = 0.0;  // Where the expected score meets the pass mark; within the range of `abilities`.
  std::vector<DomainCoverage> domains;
  std::vector<Gap> gaps;  // Largest first.
};

/// Asks whether each domain could fill its part of one exam with questions that suit a weak learner, one at the pass
/// mark and a strong one. Retired and held items do not count.
[[nodiscard]] Coverage find_gaps(std::span<const data::Item> items, const Model& model, const ExamTarget& target);

}  // namespace ogive::analytics::audit

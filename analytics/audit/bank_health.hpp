#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/audit/checks/finding.hpp"
#include "ogive/analytics/audit/gaps.hpp"
#include "ogive/analytics/audit/statistics/bank_statistics.hpp"

namespace ogive::analytics::audit {

/// Everything that the audit finds out about a bank.
struct BankHealth {
  std::vector<data::Item> items;  // With their texts as bare words.
  std::vector<data::Tally> tallies;
  std::optional<Model> model;
  BankStatistics statistics;
  std::optional<double> marginal_reliability;  // Of a test made of every item in use.
  std::optional<Coverage> coverage;
  std::vector<Finding> findings;   // Worst first.
  std::vector<std::string> notes;  // Which checks could not run, and what they need.
};

/// Runs every check that the evidence allows. A log with responses needs a model.
[[nodiscard]] BankHealth check_bank(std::vector<data::Item> items, std::vector<data::Tally> tallies, const Log& log,
                                    std::optional<Model> model, const ExamTarget& target);

}  // namespace ogive::analytics::audit

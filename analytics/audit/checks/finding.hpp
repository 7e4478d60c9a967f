#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "ogive/analytics/audit/checks/flag.hpp"
#include "ogive/data/records/evidence.hpp"

namespace ogive::analytics::audit {

/// One flag on one item. The checks read an item's texts as they stand, so markup must have been reduced to words.
struct Finding {
  std::size_t index = 0;  // Of the item.
  AuditFlag flag = AuditFlag::key_disputed;
  Severity severity = Severity::low;
  double rank = 0.0;                       // Orders findings of one flag and severity: larger is worse.
  std::string message;                     // The evidence, in plain words.
  std::string advice;                      // What to do.
  data::Choice suggested_key;              // For key_disputed.
  data::Choice options;                    // Those that the finding is about, if any.
  std::optional<std::size_t> other_index;  // For duplicate.
  std::optional<double> probability;       // For key_disputed by votes: the chance that voters prefer another answer.
  std::optional<double> effect;            // Its size; see docs/methods/audit.md.
  std::optional<std::size_t> part;         // For unaccepted_answer: its place among the parts,
  std::string suggested_answer;            // and what was typed there.
};

/// By severity, then flag, then rank.
inline void sort_worst_first(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity, finding.flag, -finding.rank, finding.index);
  });
}

}  // namespace ogive::analytics::audit

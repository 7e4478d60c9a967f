#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/audit/flag.hpp"
#include "ogive/analytics/audit/statistics/log.hpp"

namespace ogive::analytics::audit {

struct AnswerVotes {
  OptionSet answer = 0;  // Zero for votes listed as "other".
  std::int64_t votes = 0;
};

/// An item as the audit sees it.
struct BankItem {
  std::string id;
  std::string text;
  std::vector<std::string> options;
  OptionSet key = 0;
  std::string domain;
  std::string variant_group;
  std::vector<AnswerVotes> votes;
  bool retired = false;
  bool held = false;
};

struct Finding {
  std::size_t item = 0;
  AuditFlag flag = AuditFlag::key_disputed;
  Severity severity = Severity::low;
  double rank = 0.0;  // Orders findings of one flag and severity: larger is worse.
  std::string message;
  std::string advice;
  OptionSet suggested_key = 0;
  OptionSet options = 0;
  std::optional<std::size_t> other_item;
  std::optional<double> probability;
  std::optional<double> effect;
};

/// By severity, then flag, then rank.
void sort_worst_first(std::vector<Finding>& findings);

/// "AC".
[[nodiscard]] std::string letters_of(OptionSet options);

}  // namespace ogive::analytics::audit

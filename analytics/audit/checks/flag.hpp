#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "ogive/analytics/answers/key_disputes.hpp"

namespace ogive::analytics {

/// What can be wrong with an item. Within one severity, the fix list keeps this order.
enum class AuditFlag {
  key_disputed,
  key_given_away,
  unaccepted_answer,
  duplicate,
  identical_options,
  reported,
  two_answers,
  cut_off_option,
  low_discrimination,
  drift,
  dif,
  misfit,
  dead_option,
};

struct AuditFlagWords {
  std::string_view name;   // In JSON, SQL and commands.
  std::string_view title;  // For people.
};

/// In the order of AuditFlag.
inline constexpr std::array<AuditFlagWords, 13> kAuditFlags{{
    {kKeyDisputed, "The key may be wrong"},
    {"key_given_away", "The text gives away the key"},
    {"unaccepted_answer", "A typed answer may be right"},
    {"duplicate", "Duplicate"},
    {"identical_options", "Identical options"},
    {"reported", "Reported by learners"},
    {"two_answers", "Two defensible answers"},
    {"cut_off_option", "An option looks cut off"},
    {"low_discrimination", "Does not tell strong learners from weak"},
    {"drift", "Difficulty has changed over time"},
    {"dif", "Favours one group"},
    {"misfit", "Unusual answer pattern"},
    {"dead_option", "An option that tempts nobody"},
}};

enum class Severity { high, medium, low };

[[nodiscard]] inline std::string_view name_of(AuditFlag flag) {
  return kAuditFlags.at(static_cast<std::size_t>(flag)).name;
}
[[nodiscard]] inline std::string_view title_of(AuditFlag flag) {
  return kAuditFlags.at(static_cast<std::size_t>(flag)).title;
}
[[nodiscard]] inline std::string_view name_of(Severity severity) {
  return severity == Severity::high ? "high" : severity == Severity::medium ? "medium" : "low";
}

}  // namespace ogive::analytics

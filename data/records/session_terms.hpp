#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ogive::data {

enum class SessionMode {
  adaptive,  // The shortest way to a readiness estimate.
  mock,      // A fixed form like the real exam; answers can change until it is submitted.
  practice,  // Feedback after every answer.
};

enum class SelectionRule {
  automatic,  // What measures best; see docs/methods/exams.md.
  mfi,        // Maximum Fisher information at the ability estimate.
  mpwi,       // Maximum posterior-weighted information.
  mepv,       // Minimum expected posterior variance.
  random,
};

enum class StopReason { length, precision, decision, time, pool_exhausted };

// The words of the command line, JSON and SQL. Each parser throws Error::invalid, listing the choices.
[[nodiscard]] std::string_view name_of(SessionMode mode);
[[nodiscard]] std::string_view name_of(SelectionRule rule);
[[nodiscard]] std::string_view name_of(StopReason reason);
[[nodiscard]] SessionMode parse_session_mode(std::string_view name);
[[nodiscard]] SelectionRule parse_selection_rule(std::string_view name);
[[nodiscard]] StopReason parse_stop_reason(std::string_view name);

[[nodiscard]] std::vector<std::string> session_mode_names();

struct SessionHolder {
  std::string exam;
  std::string learner;
};

}  // namespace ogive::data

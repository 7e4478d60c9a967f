#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/evidence.hpp"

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

/// How a session runs, fixed when it starts. Lengths count scored questions; pilots come on top.
struct SessionRules {
  SessionMode mode = SessionMode::adaptive;
  SelectionRule select = SelectionRule::automatic;
  int min_length = 1;
  int max_length = 1;
  std::optional<double> precision;
  std::optional<double> confidence;
  std::optional<double> minutes;
  std::optional<double> max_exposure;  // Empty for the default, which gives way in a small bank.
  int pilots = 0;
  bool shuffle_options = false;
  std::string domain;
  std::string topic;
  std::uint64_t seed = 0;
};

/// A question that a session has put to its learner.
struct SessionItem {
  ItemIndex item = 0;
  bool pilot = false;
  std::string option_order;     // The bank's labels in the order shown, such as "CABD"; empty if not shuffled.
  std::optional<bool> correct;  // As marked at the time; empty until answered.
  Choice answer;                // In the bank's labels.
  std::optional<float> seconds;
  std::optional<Time> answered_at;
  bool flagged = false;
};

struct Session {
  RowId row = 0;
  Learner learner;
  int calibration = 0;
  SessionRules rules;
  Time started_at = 0;
  std::optional<Time> finished_at;
  std::optional<StopReason> stop_reason;
  std::size_t cursor = 0;  // The position that a mock is open at, from 0.
  std::vector<SessionItem> items;
};

struct SessionOwner {
  std::string exam;
  std::string learner;
};

}  // namespace ogive::data

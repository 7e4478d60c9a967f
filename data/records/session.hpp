#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/session_terms.hpp"

namespace ogive::data {

/// How a session runs, fixed when it starts. Lengths count scored questions; pilots come on top.
struct SessionRules {
  SessionMode mode = SessionMode::adaptive;
  std::string select = "auto";  // The name of a selection rule.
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
  bool all_kinds = false;  // Otherwise it asks only choice questions.
  // Practice can be limited further. An empty list allows all, and `domain` and `topic` count as entries of theirs.
  std::string only;  // Unseen, missed, due or bookmarked questions.
  std::vector<std::string> domains;
  std::vector<std::string> topics;
  std::vector<ItemIndex> items;
  std::string day;   // The learner's own date, as 2026-04-18, if this is that day's work.
  std::string form;  // The named form that a mock is on, if any.
};

/// A question that a session has put to its learner.
struct SessionItem {
  ItemIndex item = 0;
  bool pilot = false;
  std::string option_order;        // The bank's labels in the order shown, such as "CABD"; empty if not shuffled.
  std::optional<Outcome> outcome;  // As marked at the time; empty until answered.
  Choice answer;                   // In the bank's labels.
  std::optional<float> seconds;
  std::optional<Time> answered_at;
  bool flagged = false;
  bool shown = true;  // False for a question of a mock that the learner has not come to.
  std::string typed;  // In place of `answer`, for a question with parts.
  int version = 0;    // Of the question as it was shown; 0 stands for the present one.
  /// The question as it was asked, if it is now too different. `answer` and `option_order` then refer to this.
  std::shared_ptr<const Item> superseded;
};

/// A question of a mock that has become no response, because it was left blank or the mock is still open.
struct MockQuestion {
  ItemIndex item = 0;
  RowId session = 0;
  /// Empty while the mock is open. Then when it ended, or for a question that it never showed, when it was reviewed.
  std::optional<Time> key_shown_at;
  bool shown = true;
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
  std::vector<ItemIndex> shadow;  // The whole exam as it was last planned, if it needs a solver.
};

}  // namespace ogive::data

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/session_terms.hpp"

namespace ogive::engine {

/// Which questions practice draws on.
enum class PracticeSource { all, unseen, missed, due, bookmarked };

/// What a caller may ask of a session. All of it is optional: an adaptive exam then stops at a precision of 0.3 after
/// 10 to 30 questions, a mock has the real exam's length and time, and practice has 10 questions.
struct SessionOptions {
  data::SessionMode mode = data::SessionMode::adaptive;
  data::SelectionRule select = data::SelectionRule::automatic;
  std::optional<int> length;  // Exactly this many scored questions; with `precision` or `confidence`, at most.
  std::optional<int> min_length;
  std::optional<int> max_length;
  std::optional<double> precision;     // Adaptive: stop once the ability's standard error is this small.
  std::optional<double> confidence;    // Adaptive: stop once pass or fail is this certain, such as 0.95.
  std::optional<double> minutes;       // 0 lifts a mock's time limit.
  std::optional<double> max_exposure;  // The largest share of sessions that may see one question; 0.25 by default.
  int pilots = 0;                      // Unscored questions on top of the length.
  bool shuffle_options = false;
  std::string domain;  // Practice: only this domain,
  std::string topic;   // or this topic.
  std::optional<std::uint64_t> seed;
  bool all_kinds = false;  // The caller can put questions that have parts. Otherwise only choice questions are asked.
  std::string form{};      // A named form, which makes the session a mock with just those questions.
  // Practice can be limited further. An empty list allows all, and `domain` and `topic` count as entries of theirs.
  PracticeSource only = PracticeSource::all;
  std::vector<std::string> domains{};
  std::vector<std::string> topics{};
  std::vector<std::string> items{};  // By id.
  bool today = false;  // The next part of the learner's work for today, which decides the mode and length.
  /// The learner opens it themselves, so its score must not tell them about the questions of their other open exams.
  bool by_learner = false;
};

}  // namespace ogive::engine

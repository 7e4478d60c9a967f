#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

struct VoteCount {
  Choice answer;  // Empty for votes that a site lumps together as "other".
  std::int64_t votes = 0;

  friend auto operator<=>(const VoteCount&, const VoteCount&) = default;
};

/// How a community answered one question.
struct Tally {
  std::vector<VoteCount> counts;  // One per answer, in the order of Choice.

  [[nodiscard]] std::int64_t total() const;
  /// Votes for exactly this answer.
  [[nodiscard]] std::int64_t votes_for(Choice answer) const;
  /// Votes for any answer that includes this option.
  [[nodiscard]] std::int64_t votes_including(std::size_t option) const;
  /// Whether no vote names several options, as where a multi-select question's are listed option by option.
  [[nodiscard]] bool is_by_option() const;
  void add(Choice answer, std::int64_t votes);

  friend bool operator==(const Tally&, const Tally&) = default;
};

struct Learner {
  RowId row = 0;
  std::string name;  // Their id in files, commands and routes.
  std::string group;
  std::string display_name;  // What people call them, where that differs.
  bool guest = false;

  [[nodiscard]] const std::string& shown_name() const { return display_name.empty() ? name : display_name; }
};

/// One attempt by a learner at an item.
struct Response {
  ItemIndex item = 0;
  Outcome outcome = Outcome::wrong;  // As marked at the time.
  Choice answer;                     // Empty where the log holds only the mark.
  std::optional<float> seconds;
  std::optional<Time> time;
  RowId session = 0;  // 0 for an imported response.
  std::string typed;  // In place of `answer`, for a question with parts; see typed_answer.hpp.
  /// Its question has changed its meaning since. `outcome` is then final, and it is evidence of nothing.
  bool superseded = false;
  int version = 0;  // Of the question, for storing it; 0 stands for the present one.

  friend bool operator==(const Response&, const Response&) = default;
};

/// A result on the real exam.
struct ExamResult {
  bool passed = false;
  std::optional<double>
      forecast;  // The chance of passing as it stood before the exam, unless it was too early to tell.
};

}  // namespace ogive::data

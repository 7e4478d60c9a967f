#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ogive/data/results/log_scores.hpp"
#include "ogive/data/results/name_table.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// What one row of a wide table says about one item.
struct ItemResult {
  std::uint32_t item = 0;
  Mark mark = Mark::none;
  std::string_view answer;
  std::optional<Credit> credit;  // From a quiz system.
  std::optional<std::uint8_t> score;
};

/// A question whose answers and points have a column each.
struct ScoredQuestion {
  Column answers = kNoColumn;
  Column points = kNoColumn;
  std::uint32_t item = 0;
  double full_points = 0.0;  // Unless each cell states them.
};

/// Where every reader of results puts what it finds.
class LogCollector {
 public:
  explicit LogCollector(std::string file);

  [[nodiscard]] std::uint32_t learner(std::string_view name) { return learners_.number_of(name); }
  /// The first group that is given for a learner is theirs.
  [[nodiscard]] std::uint32_t learner(std::string_view name, std::string_view group);
  [[nodiscard]] std::uint32_t item(std::string_view id) { return items_.number_of(id); }
  /// An item of which the file tells more than the id. Without an id, it gets one from its text.
  [[nodiscard]] std::uint32_t question(Item question);
  [[nodiscard]] std::uint32_t answer(std::string_view text) { return text.empty() ? 0 : answers_.number_of(text); }

  /// A row with the points that a quiz system gave it, if any.
  void add(const LogRow& row, std::optional<Credit> credit);

  [[nodiscard]] ResponseLog release(const std::string& format, Problems& problems);

  ResponseLog log;
  LogScores scores;
  bool states_full_points = true;  // Otherwise the most that anyone earned stands for them.

 protected:
  [[nodiscard]] std::size_t learner_count() const { return learners_.size(); }
  [[nodiscard]] bool has_learner_in_two_groups() const { return in_two_groups_.has_value(); }

 private:
  NameTable learners_;
  NameTable items_;
  NameTable answers_;
  FirstSpellings groups_;
  std::optional<std::uint32_t> in_two_groups_;  // The first learner who is.
};

/// The same for a reader of a table.
class LogBuilder : public LogCollector {
 public:
  explicit LogBuilder(const Table& table) : LogCollector(table.file()), table_(table) {}

  /// A new name each time, such as "quiz-3" for the third row without one in quiz.csv.
  [[nodiscard]] std::string unnamed_learner();
  /// A name from the time of submission, or its cell, which tells a form's respondents apart in a later export too.
  [[nodiscard]] std::string anonymous_learner(std::optional<Time> time, std::string_view cell);
  /// A new item each time, since a form's questions that differ only in a picture share their title.
  [[nodiscard]] std::uint32_t titled_question(const std::string& title);

  /// Adds one learner's sitting, or skips a row without results. Throws BadRow if the name is no usable id.
  void add_sitting(const Row& row, std::string_view name, std::string_view group, std::optional<Time> time,
                   std::span<const ItemResult> results);

  /// Ends the table's reading too.
  [[nodiscard]] ResponseLog finish(const std::string& format);

  bool expects_one_sitting_each = false;  // A learner's second then gets a warning, since it may be a namesake's.

 private:
  const Table& table_;
  std::optional<std::pair<Place, std::string>> second_sitting_;  // The first such, with its learner.
  std::size_t unnamed_ = 0;
  StringMap<int> times_seen_;  // Of anonymous names and of titles' ids.
};

[[nodiscard]] inline Mark mark_for(bool right) { return right ? Mark::right : Mark::wrong; }

/// Only full credit is right.
[[nodiscard]] inline ItemResult credited(std::uint32_t item, Credit credit, std::string_view answer) {
  return {item, mark_for(credit.is_full()), answer, credit};
}

}  // namespace ogive::data

#pragma once

#include <functional>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

struct RowOptions {
  Item item;          // Its stem and options alone.
  Choice ticked;      // By columns such as "option 1 is correct".
  Choice most_voted;  // By a forum's mark after the text.
};

/// Where a question table keeps its options: a column each ("A", "Option 1", "choice_b"), all in one cell, or only
/// the wrong ones, beside a key that is the right one's text.
class OptionColumns {
 public:
  /// Claims them, and the options' explanations and ticks.
  explicit OptionColumns(Header& header);

  [[nodiscard]] bool empty() const { return texts_.empty() && list_ == kNoColumn && !key_is_an_option(); }
  [[nodiscard]] bool key_is_an_option() const { return !distractors_.empty() || distractor_list_ != kNoColumn; }
  [[nodiscard]] bool has_ticks() const { return !ticks_.empty() && ticks_.front() != kNoColumn; }

  /// Up to the last one that is filled in. Without columns they may end the stem. A row with none, whose key is true or
  /// false, gets those two.
  [[nodiscard]] RowOptions read(const std::function<Text(Column)>& cell, Column stem, Column key) const;

 private:
  std::vector<Column> texts_;
  std::vector<Column> explanations_;
  std::vector<Column> ticks_;
  Column list_ = kNoColumn;
  std::vector<Column> distractors_;
  Column distractor_list_ = kNoColumn;
};

/// The options that one cell holds: in brackets, lettered, or between separators.
[[nodiscard]] std::vector<Option> split_options(const Text& cell);

/// The options that a question's own cell ends with, which are taken off it.
[[nodiscard]] std::vector<Option> take_options_from_stem(Text& stem);

}  // namespace ogive::data

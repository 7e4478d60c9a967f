#pragma once

#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/tables/header.hpp"

namespace ogive::data {

/// Where a question table keeps its options: a column each ("A", "Option 1", "choice_b"), all in one cell, or only
/// the wrong ones, beside a key that is the right one's text.
class OptionColumns {
 public:
  /// Claims them, and the options' explanations.
  explicit OptionColumns(Header& header);

  [[nodiscard]] bool empty() const { return texts_.empty() && list_ == kNoColumn && distractors_.empty(); }
  [[nodiscard]] bool key_is_an_option() const { return !distractors_.empty(); }

  /// Up to the last one that is filled in. A row with none, whose key is true or false, gets those two.
  [[nodiscard]] std::vector<Option> read(const Row& row, std::string_view key) const;

 private:
  std::vector<Column> texts_;
  std::vector<Column> explanations_;
  Column list_ = kNoColumn;
  std::vector<Column> distractors_;
};

}  // namespace ogive::data

#pragma once

#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// The columns of a question table that say which cells hold markup, and whose options keep their order:
/// text_format, explanation_format, trap_format, text_format_A, explanation_format_A, ..., and keeps_order.
class FormatColumns {
 public:
  /// Claims them.
  explicit FormatColumns(Table& table);

  /// For an item whose texts and options have been read from this row.
  void apply(const Row& row, Item& item);

 private:
  void set_format(const Row& row, Column column, Text& text);

  Table& table_;
  Column text_;
  Column explanation_;
  Column trap_;
  Column keeps_order_;
  std::vector<Column> option_texts_;
  std::vector<Column> option_explanations_;
  bool warned_ = false;
};

}  // namespace ogive::data

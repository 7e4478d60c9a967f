#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// What a row holds of a question's answers, besides the columns of PartColumns.
struct AnswerCells {
  std::string key;    // As the sheet shows it.
  std::string value;  // The same without its number format.
  std::vector<Text> options;
  Choice ticked;
};

/// The columns of a question table that only questions with parts need: parts, tolerance, answer_unit and match_case.
class PartColumns {
 public:
  /// Claims them if the table has a column for the kind of question.
  PartColumns(Table& table, Column kind);

  /// Empty for a choice, which many tables give a type such as "text" or "matching" too.
  [[nodiscard]] std::optional<WrittenKind> kind_of(const Row& row, const AnswerCells& cells) const;

  /// Throws BadParts.
  [[nodiscard]] PartsDraft read(const Row& row, WrittenKind kind, const AnswerCells& cells, Item& item) const;

  /// Whether the row's type is that of a kind with parts.
  [[nodiscard]] bool names_kind(const Row& row) const { return written_kind(row[kind_]).has_value(); }

 private:
  [[nodiscard]] PartsDraft read_typed(const Row& row, WrittenKind kind, const AnswerCells& cells,
                                      const Text& stem) const;

  Table& table_;
  Column kind_;
  Column parts_;
  Column tolerance_;
  Column unit_;
  Column match_case_;
};

/// The key's cell for a number or a text, if that alone gives back its part; else empty.
[[nodiscard]] std::string key_cell_of_parts(const Item& item);

}  // namespace ogive::data

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// How a file names options: "B", "Paris", "2" or, counting from zero, "1".
enum class AnswerStyle { letters, text, numbers, numbers_from_zero };

/// The options of the item that the cell names in that style, if it does.
[[nodiscard]] std::optional<Choice> parse_answer(std::string_view cell, const Item& item, AnswerStyle style);

/// Finds the style of a column from all its cells, since "4" alone may be an option's text or its number.
class AnswerColumn {
 public:
  void observe(std::string_view cell, const Item& item);

  /// Whether the cells are numbers that fit as well counted from 0 as from 1.
  [[nodiscard]] bool may_count_from_either() const;
  /// Settles that, which is otherwise settled for 1.
  void count_from_zero() { ++fits_.at(static_cast<std::size_t>(AnswerStyle::numbers_from_zero)); }

  /// In the style that fits most cells, or else in another.
  [[nodiscard]] std::optional<Choice> read(std::string_view cell, const Item& item) const;
  /// For a cell such as "NA" or "null", which says that there is no answer unless the column gives options by their
  /// text and one is spelt exactly so.
  [[nodiscard]] std::optional<Choice> read_blank_word(std::string_view cell, const Item& item) const;

 private:
  std::array<std::size_t, 4> fits_{};  // By AnswerStyle.
};

/// Why a cell names no option: `what` is "E", but q1 has only the options A to D.
[[nodiscard]] std::string no_such_option(std::string_view what, std::string_view cell, const Item& item);

}  // namespace ogive::data

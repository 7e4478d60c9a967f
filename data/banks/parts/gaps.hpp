#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/parts/draft.hpp"

// The gaps in a stem. They are stored as [[1]], [[2]], ... whatever a file wrote.

namespace ogive::data {

struct Gap {
  std::size_t at = 0;
  std::size_t size = 0;
  std::string name;  // What stands between its brackets; empty for a run of underscores.

  /// 0 unless the name is a number.
  [[nodiscard]] std::size_t number() const;
};

[[nodiscard]] std::string gap_mark(std::size_t number);

/// Those that are written as they are stored.
[[nodiscard]] std::vector<Gap> find_gaps(std::string_view stem);

/// All that may be one: [name], [[name]], {name}, {{name}} and ___.
[[nodiscard]] std::vector<Gap> find_possible_gaps(std::string_view stem);

/// How many gaps a stem shows that has no names for them.
[[nodiscard]] std::size_t count_gaps(std::string_view stem);

/// Puts what `text_for` gives in the place of each of the gaps, from the first to the last.
void replace_gaps(Text& stem, const std::vector<Gap>& gaps, const std::function<std::string(const Gap&)>& text_for);

/// The same with [[1]], [[2]], ...
void number_gaps(Text& stem, const std::vector<Gap>& gaps);

/// Numbers the gaps that the stem has for these parts. Parts with names are put in the stem's order. Throws BadParts.
void place_gaps(Text& stem, std::vector<DraftPart>& parts);

/// For a question with one typed part: its gap becomes _____, or goes if it only follows the question.
void show_gap_as_blank(Text& stem);

}  // namespace ogive::data

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/vectors.hpp"
#include "ogive/tools/cli/styled_text.hpp"

namespace ogive::tools {

/// A stream gets colour if it is a terminal, unless $NO_COLOR is set, $TERM is dumb or this has been called.
void forbid_colour();

/// Writes text for people to standard output.
void print(const StyledText& text);
/// Writes data (JSON, CSV) to standard output as it is. Both throw if the write fails.
void print_exactly(std::string_view bytes);

/// Writes text for people to standard error.
void print_aside(const StyledText& text);
/// One line there.
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// A line on standard error that is rewritten in place and erased at the end. Only a terminal that can erase gets it.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(std::string_view message);

 private:
  bool shown_ = false;
};

/// Breaks lines at spaces to fit the terminal, each after `indent` spaces, and ends with a line end.
[[nodiscard]] std::string wrap(std::string_view text, std::size_t indent = 0);

/// On one line and at most `width` columns, with an ellipsis if cut.
[[nodiscard]] std::string shorten(std::string_view text, std::size_t width);

/// As one word of a shell command, quoted only if it must be.
[[nodiscard]] std::string shell_quoted(std::string_view word);

using TableRows = std::vector<std::vector<std::string>>;
using CellStyle = std::function<Style(std::size_t row, std::size_t column)>;

/// Aligned columns. A heading that starts with '>' aligns its column to the right.
[[nodiscard]] StyledText format_table(const std::vector<std::string>& headings, const TableRows& rows,
                                      const CellStyle& style_of = {});

template <typename Values, typename Convert>
[[nodiscard]] TableRows table_rows(const Values& values, Convert convert) {
  return data::vector_of(values, convert);
}

}  // namespace ogive::tools

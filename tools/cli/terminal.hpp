#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ogive::tools {

/// Writes text for people to standard output. Control characters, which could drive the terminal, become U+FFFD.
void print(std::string_view text);
/// Writes data (JSON, CSV) to standard output as it is. Both throw if the write fails.
void print_exactly(std::string_view bytes);

/// One line on standard error.
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// A line on standard error that is rewritten in place and erased at the end. Silent unless that is a terminal.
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

/// Aligned columns. A heading that starts with '>' aligns its column to the right.
[[nodiscard]] std::string format_table(const std::vector<std::string>& headings,
                                       const std::vector<std::vector<std::string>>& rows);

}  // namespace ogive::tools

#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace ogive::data {

/// A column's position, from 0.
using Column = std::size_t;
inline constexpr Column kNoColumn = static_cast<Column>(-1);

/// A workbook's sheets are scanned as text too, with these between cells and rows and no quoting.
inline constexpr char kSheetCellEnd = '\x1f';
inline constexpr char kSheetRowEnd = '\x1e';
/// JSON's records are scanned in the same way. This ends one without ending the line.
inline constexpr char kRecordEnd = '\x1d';

struct Row {
  std::size_t line = 0;                 // Where it starts.
  std::vector<std::string_view> cells;  // Trimmed; valid until the scanner moves on.
  bool open_quote = false;              // A cell's quote is never closed.

  /// Empty past the row's end, and so for kNoColumn.
  [[nodiscard]] std::string_view operator[](Column column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// Whether a spreadsheet would run the cell, also once apostrophes are off. The writer then puts one more before it,
/// and the scanner takes exactly one off.
[[nodiscard]] bool starts_like_formula(std::string_view cell);

/// Splits UTF-8 text into rows as RFC 4180 does, with any separator and line end. A quote inside a cell is text.
/// It is our own because libcsv, which copies every cell, takes 2 to 6 times as long (docs/validation/import.md).
class RowScanner {
 public:
  /// `file` and `text` must outlive the scanner.
  RowScanner(std::string_view file, std::string_view text, char separator, std::size_t first_line = 1);

  /// The next row that is not empty, or null. Throws Error::invalid past a limit.
  const Row* next();

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] std::size_t line() const { return line_; }
  /// Moves past whole lines at the start of rest(), which the caller has read itself.
  void pass(std::size_t bytes, std::size_t lines) {
    at_ += bytes;
    line_ += lines;
  }

 private:
  [[nodiscard]] bool ends_cell(std::size_t at) const {
    return at == text_.size() || ends_cell_[static_cast<unsigned char>(text_[at])];
  }
  [[nodiscard]] std::size_t after_blanks(std::size_t at) const;
  void scan_row();
  void check_lengths(std::size_t row_bytes) const;
  void pass_row_end(std::size_t at);
  std::string_view scan_any_cell(const char* start, const char* stop);
  void scan_quoted(std::size_t quote, std::string_view& cell);
  std::string_view unescape(std::string_view cell);
  [[noreturn]] void refuse(std::string_view what, std::size_t limit, std::string_view unit) const;

  std::string_view file_;
  std::string_view text_;
  char separator_;
  std::array<bool, 256> ends_cell_{};
  std::size_t at_ = 0;
  std::size_t line_;
  Row row_;
  std::deque<std::string> unescaped_;
};

}  // namespace ogive::data

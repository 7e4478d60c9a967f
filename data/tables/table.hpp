#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/limits.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/tables/header.hpp"

namespace ogive::data {

/// Thrown inside Table::for_each_row to give up on one row. The message is the cause.
class BadRow : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What to tell someone whose file has no header that is known.
struct TableAdvice {
  std::string_view header;    // One that would do.
  std::string other_formats;  // What else the command reads, if anything.
};

/// The one reader of CSV, TSV and xlsx, in any encoding and with any separator.
class Table {
 public:
  using HeaderTest = std::function<bool(const Header&)>;

  /// The header is the first row, on any sheet and under any title, that passes the test. Failing that it is the row
  /// that looks most like one, and recognised() is false. Throws Error::invalid if the file holds no table.
  Table(InputFile file, Reading& reading, const HeaderTest& is_header, TableAdvice advice);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] Place place(const Row& row) const { return {file_, row.line}; }
  [[nodiscard]] Place header_place() const { return {file_, header_line_}; }
  [[nodiscard]] Reading& reading() const { return reading_; }
  [[nodiscard]] Header& header() { return header_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] bool recognised() const { return recognised_; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] char decimal_mark() const { return separator_ == ';' ? ',' : '.'; }
  /// An estimate, to reserve memory by.
  [[nodiscard]] std::size_t expected_rows() const;

  /// Header::take for a column that must be there. Throws Error::invalid, listing the headings.
  Column require(const std::string& meaning, std::string_view spellings);
  /// Throws Error::invalid with the cause, unless the real one is that this is no table or has no header.
  [[noreturn]] void refuse_header(std::string_view cause) const;
  /// For a reader that takes any headings: each throws Error::invalid unless it holds.
  void require_table_layout() const;
  void require_header_row() const;

  /// The rows below the header as they are, for a look ahead.
  [[nodiscard]] RowScanner scan() const { return {file_, body_, separator_, body_line_}; }
  /// Visits the sound rows and reports the others to the reading's problems. A row that turns out bad is only
  /// skipped if it is a footer, a comment, a row of units or the header again.
  void for_each_row(const std::function<void(const Row&)>& visit) const { for_each_row(scan(), visit); }
  void for_each_row(RowScanner scanner, const std::function<void(const Row&)>& visit) const;

  /// The cell as an id. Throws BadRow if it is empty or too long.
  [[nodiscard]] std::string_view id(const Row& row, Column column) const {
    const std::string_view cell = row[column];
    if (cell.empty() || cell.size() > limits::kIdBytes) {
      reject_id(row, column);
    }
    return cell;
  }
  /// Throws BadRow: `heading` is "cell", but must be `expected`.
  [[noreturn]] void reject(const Row& row, Column column, std::string_view expected) const;

  /// Records how the columns were understood, and throws if there were faults.
  void finish(const std::string& format) const;

 private:
  [[noreturn]] void reject_id(const Row& row, Column column) const;
  void check_shape(const Row& row) const;
  void report(const Row& row, const std::string& cause) const;

  std::string file_;
  Reading& reading_;
  TableAdvice advice_;
  std::string text_;
  std::string_view body_;  // Of text_, after the header.
  char separator_ = ',';
  std::size_t header_line_ = 0;
  std::size_t body_line_ = 0;
  Header header_;
  bool recognised_ = false;
};

/// "Total", "Overall average" and the like.
[[nodiscard]] bool is_footer_label(std::string_view cell);

}  // namespace ogive::data

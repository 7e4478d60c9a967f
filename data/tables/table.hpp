#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/tables/workbook.hpp"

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

/// One way to read a text as a table.
struct HeaderChoice {
  Header header;
  char separator = ',';
  std::size_t line = 0;
  std::size_t body_line = 0;
  std::size_t body_start = 0;
  bool recognised = false;
  std::size_t rows_alike = 0;  // As wide as the header.

  [[nodiscard]] auto merit() const { return std::tuple(recognised, header.size() > 1, rows_alike, header.size()); }
};

/// The one reader of CSV and TSV with any separator, of xlsx, and of flat JSON records.
class Table {
 public:
  using HeaderTest = std::function<bool(const Header&)>;

  /// The header is the first row, on any sheet and under any title, that passes the test. Failing that it is the row
  /// that looks most like one, and recognised() is false. Throws Error::invalid if the file holds no table.
  Table(InputFile file, Reading& reading, const HeaderTest& is_header, TableAdvice advice,
        TableContent content = TableContent::data);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] Place place(const Row& row) const { return {file_, row.line}; }
  [[nodiscard]] Place header_place() const { return {file_, choice_.line}; }
  [[nodiscard]] Reading& reading() const { return reading_; }
  [[nodiscard]] Header& header() { return choice_.header; }
  [[nodiscard]] const Header& header() const { return choice_.header; }
  [[nodiscard]] bool recognised() const { return choice_.recognised; }
  [[nodiscard]] char separator() const { return choice_.separator; }
  [[nodiscard]] char decimal_mark() const { return separator() == ';' ? ',' : '.'; }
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
  [[nodiscard]] RowScanner scan() const { return {file_, body(), separator(), choice_.body_line}; }
  /// Visits the sound rows and reports the others to the reading's problems. A row that turns out bad is only
  /// skipped if it is a footer, a comment, a row of units or the header again.
  template <typename Visit>
  void for_each_row(const Visit& visit) const {
    for_each_row(visit, [](RowScanner&) {});
  }
  /// The same, but before each row `shortcut` may take lines from the scanner.
  template <typename Visit, typename Shortcut>
  void for_each_row(const Visit& visit, const Shortcut& shortcut) const {
    RowScanner scanner = scan();
    shortcut(scanner);
    for (const Row* row = nullptr; (row = scanner.next()) != nullptr; shortcut(scanner)) {
      try {
        if (row->open_quote || row->cells.size() > header().size()) {
          check_shape(*row);
        }
        visit(*row);
      } catch (const BadRow& fault) {
        report(*row, fault.what());
      }
    }
  }

  /// The cell as an id. Throws BadRow if it is empty or too long.
  [[nodiscard]] std::string_view id(const Row& row, Column column) const {
    const std::string_view cell = row[column];
    if (cell.empty() || cell.size() > limits::kIdBytes) {
      reject_id(row, column);
    }
    return cell;
  }
  /// The cell as a number in that range. Throws BadRow for anything else.
  [[nodiscard]] double number(const Row& row, Column column, double least, double most) const;
  /// The cell as points, which are empty for a question that was not marked. Throws BadRow for anything else.
  [[nodiscard]] std::optional<double> points(const Row& row, Column column) const;
  /// The cell as someone who looks at a table of questions sees it, such as 0.50 for a number that is 0.5.
  [[nodiscard]] Text shown(const Row& row, Column column) const;
  [[nodiscard]] bool has_shown_cells() const { return !sheet_.shown.empty(); }
  /// Throws BadRow: `heading` is "cell", but must be `expected`.
  [[noreturn]] void reject(const Row& row, Column column, std::string_view expected) const;

  /// Problems::skip and Problems::warn, of a row or else of the header.
  void skip(const Row& row, std::string reason) const { reading_.problems.skip(place(row), std::move(reason)); }
  void skip(std::string reason) const { reading_.problems.skip(header_place(), std::move(reason)); }
  void warn(const Row& row, std::string reason) const { reading_.problems.warn(place(row), std::move(reason)); }
  void warn(std::string reason) const { reading_.problems.warn(header_place(), std::move(reason)); }

  /// The first row that was bad, even if such rows are skipped.
  [[nodiscard]] const std::optional<Problem>& first_fault() const { return first_fault_; }

  /// Names, in one warning, the columns without a meaning that hold something and that `matter`.
  void warn_of_ignored_columns(const std::function<bool(Column)>& matter) const;
  /// For an export whose other sheets only repeat this one.
  void expect_other_sheets() { unread_sheets_.clear(); }
  /// Records how the columns were understood, warns of what a workbook holds besides, and throws if there were faults.
  void finish(const std::string& format) const;
  /// For questions: becomes the table on the next sheet with a known header, in the file "bank.xlsx/Sheet", if any.
  bool next_sheet();

 private:
  struct FoundTable {
    Sheet sheet;
    HeaderChoice choice;
  };

  [[nodiscard]] std::optional<FoundTable> find_in_workbook(const InputFile& file, const HeaderTest& is_header,
                                                           TableContent content);
  [[nodiscard]] std::optional<FoundTable> find_in_text(std::string text, const HeaderTest& is_header);
  [[nodiscard]] std::string_view body() const { return std::string_view(sheet_.text).substr(choice_.body_start); }
  [[noreturn]] void reject_id(const Row& row, Column column) const;
  void check_shape(const Row& row) const;
  void report(const Row& row, const std::string& cause) const;

  std::string file_;
  Reading& reading_;
  TableAdvice advice_;
  Sheet sheet_;
  HeaderChoice choice_;
  bool is_json_ = false;
  std::deque<FoundTable> later_sheets_;
  std::vector<std::string> unread_sheets_;
  mutable std::optional<Problem> first_fault_;
};

/// "Total", "Overall average" and the like.
[[nodiscard]] bool is_footer_label(std::string_view cell);

}  // namespace ogive::data

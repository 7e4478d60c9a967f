#include "ogive/data/tables/delimited.hpp"

#include <random>

#include "ogive/data/limits.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

using Rows = std::vector<std::vector<std::string>>;

Rows rows_of(std::string_view text, char separator = ',') {
  Rows rows;
  RowScanner scanner("log.csv", text, separator);
  while (const Row* row = scanner.next()) {
    rows.emplace_back(row->cells.begin(), row->cells.end());
  }
  return rows;
}

TEST_CASE("quotes enclose separators, line ends and doubled quotes", "[data][csv]") {
  CHECK(rows_of("\"a,b\", \"c\r\nd\" ,\"say \"\"no\"\"\"\n") == Rows{{"a,b", "c\nd", "say \"no\""}});
}

TEST_CASE("a quote that does not enclose its cell is text", "[data][csv]") {
  CHECK(rows_of("5\" disk,\"Hello\" she said") == Rows{{"5\" disk", "\"Hello\" she said"}});
}

TEST_CASE("cells lose their blanks and what kept a spreadsheet from running them", "[data][csv]") {
  CHECK(rows_of(" a ,\u00a0b,'=1+1,'tis,=\"007\",=1+1,,") == Rows{{"a", "b", "=1+1", "'tis", "007", "=1+1", "", ""}});
}

TEST_CASE("a row knows the line that it starts on, whatever ends the lines", "[data][csv]") {
  RowScanner scanner("log.csv", "a\r\n\r\n,,\n\"b\nb\"\rc\n\"d", ',');
  std::vector<std::pair<std::size_t, bool>> seen;
  while (const Row* row = scanner.next()) {
    seen.emplace_back(row->line, row->open_quote);
  }
  CHECK(seen == decltype(seen){{1, false}, {4, false}, {6, false}, {7, true}});
}

TEST_CASE("a cell of any length ends at each separator, with any byte before it", "[data][csv]") {
  const char separator = GENERATE(',', ';', '\t', '|', kSheetCellEnd);
  const char row_end = separator == kSheetCellEnd ? kSheetRowEnd : '\n';
  for (std::size_t length = 0; length < 20; ++length) {
    for (const std::string last : {"-", "+", ":", "<", "}", "\x7f", "é"}) {
      const std::string cell = std::string(length, 'x') + last;
      const std::string row = std::string(cell).append(1, separator).append(cell);
      CHECK(rows_of(std::string(row).append(1, row_end).append(row), separator) == Rows{{cell, cell}, {cell, cell}});
    }
  }
}

TEST_CASE("the scanner reads back whatever the writer wrote", "[data][csv]") {
  constexpr std::string_view kEdges = "ab1,;\"'=+-@";
  const std::string inside = std::string(kEdges) + " \t\n";
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  Rows rows(300, std::vector<std::string>(3));
  std::string csv;
  for (std::vector<std::string>& row : rows) {
    for (std::string& cell : row) {
      cell = kEdges[random() % kEdges.size()];
      for (auto count = random() % 12; count > 0; --count) {
        cell += inside[random() % inside.size()];
      }
      cell += kEdges[random() % kEdges.size()];
    }
    append_csv_row(csv, row);
  }
  CHECK(rows_of(csv) == rows);
}

TEST_CASE("a row at a limit is read, and one past it is refused with its line", "[data][csv]") {
  const std::string widest = "a" + std::string(limits::kColumns - 1, ',');
  CHECK(rows_of(widest).front().size() == limits::kColumns);
  CHECK_THROWS_WITH(rows_of("a\n" + widest + ","),
                    "log.csv, line 2: the row is wider than the limit of 65536 columns.");

  const std::string longest(limits::kFieldBytes, 'x');
  CHECK(rows_of(longest + ",b").front().front().size() == limits::kFieldBytes);
  CHECK_THROWS_WITH(rows_of("a\n" + longest + "x,b"), "log.csv, line 2: a cell is longer than the limit of 8 MiB.");
  CHECK_THROWS_WITH(rows_of("\"," + longest + '"'), tests::Mentions("a cell is longer"));
  CHECK_THROWS_WITH(rows_of(longest + ',' + longest + ',' + longest + ',' + longest),
                    "log.csv, line 1: the row is longer than the limit of 32 MiB.");
}

}  // namespace
}  // namespace ogive::data

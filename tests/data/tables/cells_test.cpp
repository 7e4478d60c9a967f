#include "ogive/data/tables/cells.hpp"

#include "ogive/data/tables/table.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

TEST_CASE("numbers are read with either decimal mark", "[data][cells]") {
  CHECK(parse_number("−1,5") == -1.5);
  CHECK(parse_number("1.234,5") == 1234.5);
  CHECK(parse_number("1,234.5") == 1234.5);
  CHECK(parse_number("(2)") == -2.0);
  CHECK_FALSE(parse_number("1,23,4"));
  CHECK_FALSE(parse_number("inf"));
}

TEST_CASE("a heading's keyword has no case, accents or punctuation", "[data][cells]") {
  CHECK(keyword_of("Réponse – correcte #3") == "reponsecorrecte#3");
}

TEST_CASE("a cell that is no number in range, or no points, is refused by its heading", "[data][cells]") {
  Reading reading;
  const Table table({.name = "log.csv", .bytes = "a,b,c,d\n2,-,x\n"}, reading, [](const Header&) { return true; }, {});
  RowScanner scanner = table.scan();
  const Row& row = *scanner.next();

  CHECK(table.number(row, 0, 0, 2) == 2.0);
  CHECK_THROWS_WITH(table.number(row, 0, 0, 1), R"("a" is "2", but must be a number from 0 to 1.)");
  CHECK(table.points(row, 0) == 2.0);
  CHECK_FALSE(table.points(row, 1));
  CHECK_THROWS_WITH(table.points(row, 2), R"("c" is "x", but must be a number of points.)");
  CHECK_THROWS_WITH(table.points(row, 3), R"(the row ends after 3 cells, before the column "d".)");
}

}  // namespace
}  // namespace ogive::data

#include "ogive/data/tables/dates.hpp"

#include "ogive/data/tables/number_format.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

// From Python's calendar.timegm.
constexpr Time kApril18 = 1'776'470'400;  // Of 2026.
constexpr Time kHalfPastNine = 1'776'504'600;

std::vector<std::optional<Time>> times_in(const std::string& cells) {
  Reading reading;
  const Table table({.name = "log.csv", .bytes = "time\n" + cells}, reading, [](const Header&) { return true; }, {});
  TimeColumn column(table, 0);
  std::vector<std::optional<Time>> times;
  table.for_each_row([&](const Row& row) { times.push_back(column.read(row)); });
  table.finish("times");
  return times;
}

TEST_CASE("one moment is read from each way to write it", "[data][dates]") {
  const std::string text =
      GENERATE("2026-04-18T09:30:00Z", "2026-04-18 09:30:00", "2026-4-18 9:30", "2026-04-18T09:30:00.250Z",
               "2026-04-18T15:00:00+05:30", "2026-04-18T04:30:00-0500", "18/04/26 09:30", "18.04.2026 11:30 MESZ",
               "Saturday, April 18, 2026 5:30 AM EDT", "18 avril 2026 9h30", "18 de abril de 2026, 7:00 p.m. ACST");
  CAPTURE(text);
  CHECK(parse_time(text, DateOrder::day_first) == kHalfPastNine);
}

TEST_CASE("twelve o'clock starts each half of the day", "[data][dates]") {
  CHECK(parse_time("2026-04-18 12:00 AM", DateOrder::day_first) == kApril18);
  CHECK(parse_time("2026-04-18 12:00 PM", DateOrder::day_first) == kApril18 + 43'200);
}

TEST_CASE("what the calendar or the clock lacks is no date", "[data][dates]") {
  CHECK(parse_time("2024-02-29T00:00:00Z", DateOrder::day_first) == 1'709'164'800);
  const std::string text =
      GENERATE("2026-02-29T00:00:00Z", "2026-04-31", "2026-260-01", "2026-04-18T09:60:00", "2026-04-18T09:30:61",
               "1899-12-31", "2026-04-18 09:30+16:00", "2026-04-18 09:30 IST", "18 April", "");
  CAPTURE(text);
  CHECK_FALSE(parse_time(text, DateOrder::day_first));
}

TEST_CASE("any date of a column settles whether the day comes first", "[data][dates]") {
  CHECK(times_in("04/05/2026\n04/18/2026").front() == kApril18 - Time{13} * 86'400);
  CHECK(times_in("04/05/2026\n18/04/2026").front() == kApril18 + Time{16} * 86'400);
  CHECK_THROWS_WITH(times_in("04/05/2026"), tests::Mentions("log.csv, line 2: the date \"04/05/2026\" may have"));
  CHECK_THROWS_WITH(times_in("2026-04-18\nsoon"), tests::Mentions("log.csv, line 3: \"time\" is \"soon\""));
}

TEST_CASE("a number is a Unix time, a spreadsheet's day or a date without marks", "[data][dates]") {
  const std::string text = GENERATE("1776470400", "1776470400000", "46130", "20260418");
  CAPTURE(text);
  CHECK(times_in(text).front() == kApril18);
}

TEST_CASE("Unix times and day numbers may share a column, in either order", "[data][dates]") {
  const std::string cells = GENERATE("1776470400\n46130", "46130\n1776470400", "20260418\n46130");
  CAPTURE(cells);
  CHECK(times_in(cells) == std::vector<std::optional<Time>>{kApril18, kApril18});
}

TEST_CASE("a workbook's day numbers count from either epoch", "[data][dates]") {
  const NumberFormat format("dddd d mmm yyyy h:mm AM/PM");
  CHECK(format.value(46'130.75, kSheetEpoch) == "2026-04-18T18:00:00Z");
  CHECK(format.value(44'668.75, kMacSheetEpoch) == "2026-04-18T18:00:00Z");
  CHECK(format.shown(46'130.75, kSheetEpoch) == "Saturday 18 Apr 2026 6:00 PM");
  CHECK(format.value(0.5125, kSheetEpoch) == "12:18:00");
  CHECK(NumberFormat("[h]:mm").shown(1.5, kSheetEpoch) == "36:00");
}

}  // namespace
}  // namespace ogive::data

#include "ogive/data/results/name_table.hpp"

#include "ogive/data/results/response_log.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

TEST_CASE("names that differ in one byte or only in length get numbers of their own", "[data][results]") {
  std::vector<std::string> names{""};
  for (std::size_t size = 1; size <= 12; ++size) {
    names.emplace_back(size, 'a');
    names.emplace_back(size, '\0');
    for (std::size_t at = 0; at < size; ++at) {
      names.emplace_back(size, 'a')[at] = 'b';
    }
  }
  for (int learner = 0; learner < 20'000; ++learner) {
    names.push_back(std::to_string(learner) + (learner % 2 == 0 ? "" : "@example.org"));
  }
  NameTable table;
  std::size_t misnumbered = 0;
  for (std::size_t ask = 0; ask < 2 * names.size(); ++ask) {
    misnumbered += table.number_of(names[ask % names.size()]) == ask % names.size() ? 0U : 1U;
  }
  CHECK(misnumbered == 0);
  CHECK(table.release() == names);
}

TEST_CASE("a name is the same however its accents were typed", "[data][results]") {
  NameTable table;
  for (const std::string_view name : {"Zoe\u0308", "Zo\u00eb", "Zoe\u0308"}) {
    CHECK(table.number_of(name) == 0);
  }
  CHECK(table.number_of("Rene\u0301e\u0301") == table.number_of("Ren\u00e9\u00e9"));
  CHECK(table.release() == std::vector<std::string>{"Zo\u00eb", "Ren\u00e9\u00e9"});
}

TEST_CASE("a log's plain rows and its other rows name the same learners and items", "[data][results]") {
  Reading reading;
  const ResponseLog log = read_response_log(
      {.name = "log.csv", .bytes = "item,correct,learner\nq1,1,ann\n\"q2\",no, ann\nq1,,cy\nq2,0,bo\n"}, reading);

  CHECK(log.learners == std::vector<std::string>{"ann", "bo"});
  CHECK(log.groups == std::vector<std::string>{"", ""});
  CHECK(log.items == std::vector<std::string>{"q1", "q2"});
  REQUIRE(log.rows.size() == 3);
  CHECK(log.rows[2].learner == 1);
  CHECK(log.rows[2].item == 1);
  CHECK(log.rows[2].line == 5);
}

}  // namespace
}  // namespace ogive::data

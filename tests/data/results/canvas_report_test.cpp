#include "ogive/data/results/response_log.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

TEST_CASE("a no-break space after a Canvas question's number does not hide the question", "[data][results]") {
  Reading reading;
  const ResponseLog log = read_response_log(
      {.name = "quiz.csv", .bytes = "id,11:\u00a0Which?,1.0,12: Why?,2.0\n7,this,1.0,because,1.5\n"}, reading);

  REQUIRE(log.items == std::vector<std::string>{"11", "12"});
  CHECK(log.questions[0].text.source == "Which?");
  CHECK(log.rows[0].mark == Mark::right);
  CHECK(log.rows[1].mark == Mark::wrong);
}

}  // namespace
}  // namespace ogive::data

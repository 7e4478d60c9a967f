#include "ogive/data/banks/checks/repairs.hpp"

#include "ogive/tests/support/catch.hpp"

namespace ogive::tests {

TEST_CASE("a forum's title is cut off a stem, and nothing else is", "[banks][repairs]") {
  const auto repaired = [](std::string stem) {
    data::drop_forum_title(stem);
    return stem;
  };
  CHECK(repaired("Question #12 Topic 1\nWhich is a river?") == "Which is a river?");
  CHECK(repaired("Question #: 12\nTopic #: 1\nWhich is a river?") == "Which is a river?");
  CHECK(repaired("Question #12Topic 1 `ls` does what?") == "`ls` does what?");
  for (const char* whole :
       {"Question #12 Topic 1", "Question #3: Topic 2 of the guide covers what?", "Question #3 is about what?"}) {
    CHECK(repaired(whole) == whole);
  }
}

}  // namespace ogive::tests

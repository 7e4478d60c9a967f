#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/tools/sample_operation.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/program/command_table.hpp"
#include "ogive/tools/cli/program/help.hpp"

namespace ogive::tools {
namespace {

TEST_CASE("a new operation gets a command whose flags are its fields", "[cli]") {
  const Operation sample = operation<RepeatWord>("word repeat", Access::owner, Work::read);
  const Command command = derived_command(sample);
  CHECK(usage_line(command) == "ogive word repeat --word TEXT [flags]");
  CHECK_THAT(command_help(command).rendered(false), tests::Mentions("--how-often N"));

  const auto request =
      request_of<RepeatWord>({"ogive", &command, {}, {{"word", "hi"}, {"how-often", "3"}, {"loudly", ""}}});
  CHECK(request.word == "hi");
  CHECK(request.how_often == 3);
  CHECK(request.loudly);
  const Invocation too_often("ogive", &command, {}, {{"how-often", "10"}});
  CHECK_THROWS_WITH(request_of<RepeatWord>(too_often),
                    R"(--how-often is "10", but must be a whole number from 1 to 9)");
}

TEST_CASE("a field becomes the argument that has its label", "[cli]") {
  const Command command =
      command_for(operation<RepeatWord>("say", Access::owner, Work::read), {.arguments = {"TEXT", "[N]"}}, {"loudly"});
  REQUIRE(command.flags.size() == 1);  // That of every list of the owner's.
  CHECK(command.flags[0].name == "csv");
  const auto request = request_of<RepeatWord>({"ogive", &command, {"hi"}, {}});
  CHECK(request.word == "hi");
  CHECK(request.how_often == 1);
}

}  // namespace
}  // namespace ogive::tools

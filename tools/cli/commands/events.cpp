#include "ogive/tools/operations/events.hpp"

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> event_row(const data::Event& event) {
  const Json details = Json::parse(event.details);
  std::vector<std::string> facts;
  for (const auto& [name, value] : details.items()) {
    if (!value.is_null()) {
      facts.push_back(
          fmt::format("{} {}", name, shorten(value.is_string() ? value.get<std::string>() : to_text(value), 40)));
    }
  }
  return {data::format_time(event.happened_at), event.type, event.learner, data::join(facts, ", ")};
}

StyledText describe_feed(const engine::Feed& feed, const Invocation& invocation) {
  const std::string next = fmt::format("To go on: {}\n", invocation.command_line("events --after " + feed.next));
  if (feed.events.empty()) {
    return "Nothing new. " + next;
  }
  return format_table({"Time", "Event", "Learner", "Details"}, table_rows(feed.events, event_row)) + "\n" + next;
}

}  // namespace

std::vector<Command> events_commands() {
  return {described_command<ReadEvents>(describe_feed, {.example = "ogive events --after 120 --json"})};
}

}  // namespace ogive::tools

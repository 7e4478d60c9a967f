#include "ogive/tools/operations/catalogue.hpp"

#include <span>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {
namespace {

std::string describe_bulk_change(const engine::BulkResult& result, const Invocation& invocation) {
  if (result.changed == 0) {
    return result.selected == 0
               ? "No question matches, so nothing has changed.\n"
               : fmt::format("Nothing to change in the {} selected.\n", data::count_of(result.selected, "question"));
  }
  std::string text = fmt::format("{}{}.", result.change ? "" : "Dry run, with nothing stored: ", result.summary);
  if (result.selected > result.changed) {
    text += fmt::format(" {} needed no change.", data::count_of(result.selected - result.changed, "other"));
  }
  text += '\n';
  for (const std::string& warning : result.warnings) {
    text += wrap(warning);
  }
  if (result.change) {
    text +=
        fmt::format("To take it back: {}\n", invocation.command_line(fmt::format("change undo {}", *result.change)));
  }
  return text;
}

/// `named` is what its first argument is called, for an action that takes a name.
Command bulk_command(engine::BulkAction action, std::string summary, const std::string& named,
                     const std::string& example) {
  const bool takes_name = !named.empty();
  const auto run = [action, takes_name](Invocation& invocation) {
    ChangeItems request = request_of(invocation, ChangeItems{{.action = action}});
    const std::span<const std::string> ids = std::span(invocation.arguments()).subspan(takes_name ? 1 : 0);
    if (!ids.empty()) {
      request.change.selection.ids.emplace(ids.begin(), ids.end());
    }
    if (takes_name) {
      request.change.name = invocation.arguments().front();
    }
    show_reply<ChangeItems>(invocation, call(invocation, std::move(request)), describe_bulk_change);
  };
  const std::string name = fmt::format("bulk {}", ChangeItems::kActions.at(static_cast<std::size_t>(action)));
  return command_for<ChangeItems>(
      {.name = name,
       .summary = std::move(summary),
       .arguments = takes_name ? std::vector<std::string>{named, "[ID]..."} : std::vector<std::string>{"[ID]..."},
       .example = fmt::format("ogive {} {}", name, example),
       .run = run},
      {"action", "name", "items"});
}

StyledText describe_item_filters(const engine::FilterChoices& choices, const Invocation& /*invocation*/) {
  const auto row = [](const auto& entry) {
    return std::vector<std::string>{entry.first.empty() ? "(none)" : entry.first, std::to_string(entry.second)};
  };
  return format_table({"Domain", ">Questions"}, table_rows(choices.domains, row)) + "\n" +
         format_table({"Topic", ">Questions"}, table_rows(choices.topics, row));
}

}  // namespace

std::vector<Command> catalogue_commands() {
  using enum engine::BulkAction;
  return {described_command<ListItemFilters>(describe_item_filters, {.example = "ogive item filters"}),
          bulk_command(retire, "Retire many questions, by their ids or by a search", "", "--search \"Windows 7\""),
          bulk_command(restore, "Bring many retired questions back", "", "--domain Storage"),
          bulk_command(tag, "Give many questions a topic", "TOPIC", "IPv6 q17 q52"),
          bulk_command(untag, "Take a topic off many questions", "TOPIC", "IPv6 --all"),
          bulk_command(move, "Move many questions to a domain", "DOMAIN", "Networking --topic IPv6")};
}

}  // namespace ogive::tools

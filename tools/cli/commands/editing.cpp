#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/changes.hpp"

namespace ogive::tools {
namespace {

StyledText describe_change_list(const Listing<data::StoredChange>& changes, const Invocation& invocation) {
  if (changes.results.empty()) {
    return "Nothing has been changed yet.\n";
  }
  const auto row_of = [](const data::StoredChange& change) {
    return std::vector<std::string>{std::to_string(change.row), data::format_time(change.made_at),
                                    shorten(change.summary, 80) + (change.undone_at ? " (undone)" : "")};
  };
  return format_table({">Change", "When", "What"}, table_rows(changes.results, row_of)) +
         fmt::format("To take one back: {}\n", invocation.command_line("change undo CHANGE"));
}

std::string describe_undone_change(const engine::UndoResult& result, const Invocation& /*invocation*/) {
  std::string text = fmt::format("Change {} {} undone: {}\n", result.undone.row, result.changed ? "is" : "was already",
                                 result.undone.summary);
  for (const std::string& note : result.notes) {
    text += wrap(note);
  }
  return text;
}

}  // namespace

std::vector<Command> editing_commands() {
  return {described_command<ListChanges>(describe_change_list, {.example = "ogive change list"}),
          described_command<UndoChange>(describe_undone_change,
                                        {.arguments = {"CHANGE"}, .example = "ogive change undo 12"})};
}

}  // namespace ogive::tools

#include "ogive/tools/operations/uploads.hpp"

#include <fmt/format.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/operating.hpp"

namespace ogive::tools {
namespace {

std::string files_of(const data::PastImport& import) {
  return import.files.size() == 1 ? import.files.front() : data::count_of(import.files.size(), "file");
}

std::string wrapped_notes(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) {
    text += wrap(note, 2);
  }
  return text;
}

StyledText describe_past_imports(const Listing<data::PastImport>& listed, const Invocation& /*invocation*/) {
  if (listed.results.empty()) {
    return "No import is on record.\n";
  }
  const TableRows rows = table_rows(listed.results, [](const data::PastImport& import) {
    return std::vector{std::to_string(import.change),
                       data::format_time(import.made_at).substr(0, 10),
                       import.kind,
                       shorten(files_of(import), 30),
                       std::to_string(import.added),
                       std::to_string(import.updated),
                       std::to_string(import.warnings + import.skipped),
                       std::string(import.undone_at ? "taken back" : "")};
  });
  return format_table({">Import", "Date", "Kind", "File", ">New", ">Updated", ">Warnings", ""}, rows);
}

std::string describe_past_import(const engine::ImportWithNotes& shown, const Invocation& /*invocation*/) {
  const data::PastImport& import = shown.import;
  return fmt::format("Import {} of {} from {}, on {}{}.\n{} new, {} updated, {} unchanged.\n{}", import.change,
                     import.kind, files_of(import), data::format_time(import.made_at).substr(0, 10),
                     import.undone_at ? ", since taken back" : "", import.added, import.updated, import.unchanged,
                     every_problem_text("Warned of", shown.notes.warnings, import.warnings) +
                         every_problem_text("Skipped", shown.notes.skipped, import.skipped));
}

std::string describe_taking_back(const engine::ImportTakenBack& taken, const Invocation& /*invocation*/) {
  const std::string which = fmt::format("{} ({})", taken.import.change, files_of(taken.import));
  if (taken.changed) {
    return fmt::format("Took back import {}.\n{}", which, wrapped_notes(taken.notes));
  }
  return taken.import.undone_at
             ? fmt::format("Import {} has been taken back already.\n", which)
             : fmt::format("Taking back import {}:\n{}Nothing was changed.\n", which, wrapped_notes(taken.notes));
}

StyledText describe_vote_sources(const Listing<data::VoteSource>& listed, const Invocation& /*invocation*/) {
  if (listed.results.empty()) {
    return "This exam has no votes.\n";
  }
  return format_table({"Source", ">Questions", ">Votes"},
                      table_rows(listed.results, [](const data::VoteSource& source) {
                        return std::vector{source.name.empty() ? "''" : source.name, std::to_string(source.items),
                                           std::to_string(source.votes)};
                      }));
}

std::string describe_votes_taken_back(const engine::VotesTakenBack& taken, const Invocation& invocation) {
  return fmt::format("Took back {} on {}.\n{}To undo: {}\n",
                     data::count_of(static_cast<std::size_t>(taken.source.votes), "vote"),
                     data::count_of(taken.source.items, "question"), wrapped_notes(taken.notes),
                     invocation.command_line(fmt::format("change undo {}", taken.change)));
}

}  // namespace

std::vector<Command> uploads_commands() {
  return {
      described_command<ListImports>(describe_past_imports, {.example = "ogive import list"}),
      described_command<ShowImport>(describe_past_import, {.arguments = {"IMPORT"}, .example = "ogive import show 1"}),
      described_command<TakeBackImport>(describe_taking_back,
                                        {.arguments = {"IMPORT"}, .example = "ogive import undo 1 --dry-run"}),
      described_command<ListVoteSources>(describe_vote_sources, {.example = "ogive votes list"}),
      described_command<TakeBackVotes>(describe_votes_taken_back,
                                       {.arguments = {"SOURCE"}, .example = "ogive votes remove forum"})};
}

}  // namespace ogive::tools

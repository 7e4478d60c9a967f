#include "ogive/tools/operations/editing.hpp"

#include "ogive/data/error.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/text/strings.hpp"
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

StyledText describe_differences(const std::vector<engine::Difference>& differences) {
  StyledText text;
  for (const auto& [what, before, after] : differences) {
    text += wrap(what, 2);
    text += StyledText(before.empty() ? "" : wrap(fmt::format("- {}", before), 4), Style::bad);
    text += StyledText(after.empty() ? "" : wrap(fmt::format("+ {}", after), 4), Style::good);
  }
  return text;
}

StyledText describe_saved_edit(const engine::EditResult& result, const Invocation& invocation) {
  const std::string& id = result.question.item.id;
  if (!result.change) {
    return fmt::format("Nothing to change: question {} is already so.\n", id);
  }
  StyledText text = fmt::format("Question {} is stored, as version {}.\n", id, result.version);
  if (result.version > 1) {
    text += describe_differences(result.differences);
    text += wrap(result.afresh ? "Its statistics start afresh; earlier answers stay stored. If it still asks the same, "
                                 "undo this and edit it with --statistics keep."
                               : "Its statistics are kept.");
  }
  return text +
         fmt::format("To take it back: {}\n", invocation.command_line(fmt::format("change undo {}", *result.change)));
}

StyledText describe_edit_preview(const engine::EditResult& result, const Invocation& /*invocation*/) {
  if (!result.question.problem.empty()) {
    return wrap("It cannot be stored yet: " + result.question.problem);
  }
  return describe_differences(result.differences) +
         fmt::format("Nothing was stored. {}\n",
                     result.afresh ? "Its statistics would start afresh." : "Any statistics would be kept.");
}

StyledText describe_item_versions(const Listing<engine::ListedVersion>& versions, const Invocation& /*invocation*/) {
  StyledText text;
  for (const engine::ListedVersion& version : versions.results) {
    text += StyledText(fmt::format("Version {}{}{}\n", version.number,
                                   version.made_at ? fmt::format(", {}", data::format_time(*version.made_at)) : "",
                                   version.change ? fmt::format(", change {}", version.change->row) : ""),
                       Style::heading);
    text += wrap(fmt::format("{}. {}{}.", version.summary,
                             data::count_of(static_cast<std::size_t>(version.responses), "response"),
                             version.counts ? "" : ", left out of the statistics"),
                 2);
    text += describe_differences(version.differences);
  }
  return text;
}

StyledText describe_version_comparison(const engine::VersionComparison& comparison, const Invocation& /*invocation*/) {
  return StyledText(fmt::format(comparison.differences.empty() ? fmt::runtime("Versions {} and {} are alike.\n")
                                                               : fmt::runtime("From version {} to version {}:\n"),
                                comparison.from, comparison.to)) +
         describe_differences(comparison.differences);
}

void fill_from_question_file(const Fields& fields, const std::string& path) {
  const std::string text = data::decode_text(data::read_input_file(path));
  data::Problems problems;  // This parser names the line of a fault, and limits the nesting.
  const std::size_t values = data::parse_json_values(text, path, problems).size();
  problems.throw_if_faulty();
  const Json object = values == 1 ? Json::parse(text, nullptr, false) : Json();
  try {
    fill(fields, object);
  } catch (const data::Error& error) {
    throw data::Error::invalid({path}, error.what());
  }
}

/// Its fields come from the file, if there is one, and then from the flags.
template <typename Request>
Command edit_command(StyledText (*describe)(const engine::EditResult&, const Invocation&), Command command) {
  command.flags = {
      {.name = "option",
       .value = "B=TEXT",
       .help = "Reword or add one option; may be repeated",
       .list = "option-texts"},
      {.name = "topic",
       .value = "NAME",
       .help = "A topic, in place of those it has; may be repeated",
       .list = "topics"},
      {.name = "file", .value = "FILE", .help = "JSON with any of these fields, as `item source` gives it"}};
  command.run = [describe](Invocation& invocation) {
    Request request;
    if (const std::optional<std::string> path = invocation.text("file")) {
      fill_from_question_file(without(request.fields(), {"item"}), *path);
    }
    // These would otherwise be added to the file's.
    engine::QuestionDraft& draft = request.edit.draft;
    draft.key = invocation.has("key") ? "" : draft.key;
    draft.options.resize(invocation.has("options") ? 0 : draft.options.size());
    draft.parts.resize(invocation.has("parts") ? 0 : draft.parts.size());
    const engine::EditResult result = call(invocation, request_of(invocation, std::move(request)));
    std::ranges::for_each(result.question.warnings, print_warning);
    show_reply<Request>(invocation, result, describe);
  };
  return command_for<Request>(std::move(command), {"option_texts", "topics"});
}

void print_item_source(Invocation& invocation) {
  print_exactly(to_text(question_source_json(call(invocation, request_of<GetItemSource>(invocation))), 2) + "\n");
}

}  // namespace

std::vector<Command> editing_commands() {
  return {edit_command<AddItem>(
              describe_saved_edit,
              {.arguments = {"[ID]"},
               .example = R"(ogive item add --text "What is 6 x 7?" --option A=42 --option B=48 --key A)"}),
          edit_command<EditItem>(describe_saved_edit,
                                 {.arguments = {"ID"}, .example = R"(ogive item edit q17 --option "B=Amazon S3")"}),
          edit_command<PreviewItem>(describe_edit_preview,
                                    {.arguments = {"[ID]"}, .example = "ogive item preview q17 --file q17.json"}),
          command_for<GetItemSource>(
              {.arguments = {"ID"}, .example = "ogive item source q17 > q17.json", .run = print_item_source}),
          described_command<ListItemVersions>(describe_item_versions,
                                              {.arguments = {"ID"}, .example = "ogive item versions q17"}),
          described_command<CompareItemVersions>(describe_version_comparison,
                                                 {.arguments = {"ID"}, .example = "ogive item compare q17 --from 1"}),
          described_command<ListChanges>(describe_change_list, {.example = "ogive change list"}),
          described_command<UndoChange>(describe_undone_change,
                                        {.arguments = {"CHANGE"}, .example = "ogive change undo 12"})};
}

}  // namespace ogive::tools

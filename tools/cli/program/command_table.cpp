#include "ogive/tools/cli/program/command_table.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/program/help.hpp"
#include "ogive/tools/cli/program/reference.hpp"

namespace ogive::tools {
namespace {

Section section_of(std::string title, std::initializer_list<std::vector<Command>> groups) {
  Section section{.title = std::move(title)};
  for (const std::vector<Command>& group : groups) {
    section.commands.insert(section.commands.end(), group.begin(), group.end());
  }
  return section;
}

/// Other commands do these as part of their work, or only a site has a use for them.
bool needs_no_command(const Operation& operation) {
  static const Words names{
      "bulk change",      "cohort estimate", "cohort record", "exam create", "exam list",     "exam outline",
      "export",           "import",          "item fix",      "item get",    "learner match", "readiness estimate",
      "readiness record", "responses add",   "study plan",    "token links", "token show"};
  return std::ranges::count(names, operation.name) > 0;
}

std::vector<Section> with_derived_commands(std::vector<Section> sections) {
  Section derived{.title = "More"};
  for (const Operation& operation : all_operations()) {
    const auto has_it = [&](const Section& section) {
      return std::ranges::count(section.commands, operation.name, &Command::name) > 0;
    };
    if (!needs_no_command(operation) && std::ranges::none_of(sections, has_it)) {
      derived.commands.push_back(derived_command(operation));
    }
  }
  if (!derived.commands.empty()) {
    sections.push_back(std::move(derived));
  }
  return sections;
}

}  // namespace

Command derived_command(const Operation& operation) {
  const auto run = [&operation](Invocation& invocation) {
    std::any request = operation.new_request();
    invocation.fill(operation.fields(request));
    const Json reply = printed_json(operation, operation.perform(operation, invocation.context(), request));
    invocation.show([&] { return Json(reply); },
                    [&] { return (reply.is_string() ? reply.get<std::string>() : to_text(reply, 2)) + "\n"; });
  };
  Command command = command_for(operation, {.run = run});
  command.example = usage_line(command);
  return command;
}

const std::vector<Section>& command_sections() {
  static const std::vector<Section> sections = with_derived_commands({
      section_of("Start here", {demo_commands(), status_commands()}),
      section_of("Bring data in", {import_commands()}),
      section_of("Take imports back", {uploads_commands()}),
      section_of("Calibrate", {calibration_commands(), prediction_commands()}),
      section_of("Run exams", {exam_commands(), session_commands(), simulation_commands()}),
      section_of("Build quizzes", {quiz_commands()}),
      section_of("Set named forms", {form_commands()}),
      section_of("Forecast", {readiness_commands(), study_commands(), cohort_commands()}),
      section_of("Mend the bank", {audit_commands(), item_commands()}),
      section_of("Edit questions and undo changes", {editing_commands()}),
      section_of("Keep the bank", {catalogue_commands()}),
      section_of("Look after an exam", {exam_upkeep_commands()}),
      section_of("Teach a class", {teaching_commands()}),
      section_of("Look after learners", {learners_commands()}),
      section_of("Serve", {serve_commands(), access_commands()}),
      section_of("Put ogive inside a site", {sites_commands()}),
      section_of("Follow what happens", {events_commands()}),
      section_of("Take data out", {export_commands()}),
      section_of("Work on files alone", {fit_commands(), score_commands()}),
      section_of("Set up your shell", {reference_commands()}),
  });
  return sections;
}

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    for (const Section& section : command_sections()) {
      all.insert(all.end(), section.commands.begin(), section.commands.end());
    }
    return all;
  }();
  return commands;
}

const Command* find_command(const std::string& name) {
  const auto found = std::ranges::find(all_commands(), name, &Command::name);
  return found == all_commands().end() ? nullptr : &*found;
}

std::vector<std::string> words_after(const std::string& first) {
  std::vector<std::string> words;
  for (const Command& command : all_commands()) {
    const std::vector<std::string> parts = data::split(command.name, ' ');
    const std::string& word = first.empty() ? parts.front() : parts.back();
    if ((first.empty() || command.name.starts_with(first + " ")) && std::ranges::find(words, word) == words.end()) {
      words.push_back(word);
    }
  }
  return words;
}

}  // namespace ogive::tools

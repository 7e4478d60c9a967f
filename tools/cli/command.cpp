#include "ogive/tools/cli/command.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/commands/commands.hpp"

namespace ogive::tools {
namespace {

Section section_of(std::string title, std::initializer_list<std::vector<Command>> groups) {
  Section section{.title = std::move(title)};
  for (const std::vector<Command>& group : groups) {
    section.commands.insert(section.commands.end(), group.begin(), group.end());
  }
  return section;
}

}  // namespace

const std::vector<Section>& command_sections() {
  static const std::vector<Section> sections{
      section_of("Start here", {demo_commands(), status_commands()}),
      section_of("Bring data in", {import_commands()}),
      section_of("Calibrate", {calibration_commands(), prediction_commands()}),
      section_of("Run exams", {exam_commands(), session_commands(), simulation_commands()}),
      section_of("Forecast", {readiness_commands()}),
      section_of("Mend the bank", {audit_commands(), item_commands()}),
      section_of("Serve", {serve_commands(), access_commands()}),
      section_of("Take data out", {export_commands()}),
      section_of("Work on files alone", {fit_commands(), score_commands()}),
      section_of("Set up your shell", {reference_commands()}),
  };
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

std::vector<std::string> alternatives_of(const std::string& value) {
  return value.find('|') == std::string::npos ? std::vector<std::string>() : data::split(value, '|');
}

const std::vector<Flag>& global_flags() {
  static const std::vector<Flag> flags{
      {"db", "FILE", "The database (default: $OGIVE_DB, then ogive.db)"},
      {"exam", "NAME", "The exam, where the database holds several"},
      {"json", "", "Print one JSON value instead of text"},
      {"seed", "N", "Make whatever is random repeat exactly"},
      {"threads", "N", "Use at most N threads (default: all cores)"},
      {.name = "help", .help = "Show help", .letter = 'h'},
      {"version", "", "Show the version"},
  };
  return flags;
}

}  // namespace ogive::tools

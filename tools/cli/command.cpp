#include "ogive/tools/cli/command.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/operations/csv_table.hpp"

namespace ogive::tools {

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

std::string flag_name(std::string_view field) { return boost::replace_all_copy(std::string(field), "_", "-"); }

std::size_t position_among(const std::vector<std::string>& arguments, const Field& field) {
  const auto is_its = [&](const std::string& name) {
    return name == field.label || name == fmt::format("[{}]", field.label);
  };
  return static_cast<std::size_t>(std::ranges::find_if(arguments, is_its) - arguments.begin());
}

Flag flag_of(const Field& field) {
  const bool is_word = field.binding.kind == Binding::Kind::word;
  return {.name = flag_name(field.name),
          .value = is_word ? fmt::format("{}", fmt::join(field.binding.words, "|")) : std::string(field.label),
          .help = std::string(field.help),
          .required = field.is_required};
}

std::vector<Flag> flags_of(const Fields& fields, const Words& names, std::vector<Flag> own) {
  for (const std::string_view name : names) {
    own.push_back(flag_of(*std::ranges::find(fields, name, &Field::name)));
  }
  return own;
}

Command command_for(const Operation& operation, Command command, const Words& hidden) {
  command.operation = &operation;
  command.name = command.name.empty() ? operation.name : command.name;
  command.summary = command.summary.empty() ? operation.summary : command.summary;
  std::any request = operation.new_request();
  std::vector<Flag> flags;
  for (const Field& field : without(operation.fields(request), hidden)) {
    if (position_among(command.arguments, field) == command.arguments.size() &&
        std::ranges::count(global_flags(), field.name, &Flag::name) == 0) {
      flags.push_back(flag_of(field));
    }
  }
  command.flags = flags + command.flags;
  if (offers_csv(operation)) {
    command.flags.push_back({"csv", "", "Print the whole list as CSV, for a spreadsheet"});
  }
  return command;
}

}  // namespace ogive::tools

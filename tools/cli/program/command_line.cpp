#include "ogive/tools/cli/program/command_line.hpp"

#include <algorithm>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/program/help.hpp"

namespace ogive::tools {
namespace {

namespace po = boost::program_options;

/// The position of the next word from `from` on that is neither a flag nor a global flag's value.
std::size_t next_plain_word(const std::vector<std::string>& words, std::size_t from) {
  while (from < words.size() && words[from].starts_with('-')) {
    const auto takes_value = [&](const Flag& flag) { return !flag.value.empty() && words[from] == "--" + flag.name; };
    from += std::ranges::any_of(global_flags(), takes_value) ? 2 : 1;
  }
  return from;
}

/// Removes the command's one or two words from `words`.
const Command* take_command(std::vector<std::string>& words) {
  const std::size_t first = next_plain_word(words, 0);
  if (first >= words.size()) {
    return nullptr;
  }
  const std::size_t second = next_plain_word(words, first + 1);
  const Command* command = second < words.size() ? find_command(words[first] + " " + words[second]) : nullptr;
  if (command != nullptr) {
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(second));
  } else {
    command = find_command(words[first]);
  }
  if (command != nullptr) {
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(first));
  }
  return command;
}

/// Such as "a, b", with a suggestion if `typed` is near one of them.
std::string list_choices(const std::string& typed, const std::vector<std::string>& choices) {
  return data::join(choices, ", ") + (typed.empty() ? "" : data::suggest(typed, choices));
}

/// For words that name no command. A first word alone may still ask for help, as in `ogive session --help`.
void refuse_unless_help(const std::vector<std::string>& words, std::size_t first) {
  const std::string& word = words[first];
  const std::vector<std::string> second_words = words_after(word);
  if (word.empty() || second_words.empty()) {
    throw UsageError(
        fmt::format("unknown command \"{}\"{} `ogive --help` lists them", word, data::suggest(word, words_after(""))));
  }
  const std::size_t second = next_plain_word(words, first + 1);
  const auto asks_help = [](const std::string& flag) { return flag == "--help" || flag == "-h"; };
  if (second < words.size() || std::ranges::none_of(words, asks_help)) {
    throw UsageError(fmt::format("`ogive {}` needs one of: {}", word,
                                 list_choices(second < words.size() ? words[second] : "", second_words)));
  }
}

std::string checked_value(const Flag& flag, const std::string& value) {
  const std::vector<std::string> alternatives = alternatives_of(flag.value);
  if (alternatives.empty()) {
    return value;
  }
  if (std::ranges::count(alternatives, data::fold(value)) == 0) {
    throw UsageError(
        fmt::format("--{} is \"{}\", but must be one of: {}", flag.name, value, list_choices(value, alternatives)));
  }
  return data::fold(value);
}

std::vector<po::option> split_into_options(const std::vector<std::string>& words, const std::vector<Flag>& flags) {
  po::options_description description;
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    names.push_back("--" + flag.name);
    const std::string spelling = flag.letter == '\0' ? flag.name : flag.name + "," + flag.letter;
    description.add_options()(spelling.c_str(), new po::untyped_value(flag.value.empty()));
  }
  try {
    // No abbreviations: a flag added later must not change what an old script means.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name();
    throw UsageError(fmt::format("unknown flag {}{}", name, data::suggest(name, names)));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

/// A field reads a list from its JSON. An empty value names nothing, as it does for a single name.
void add_to_list(std::string& list, const std::string& value) {
  if (!value.empty()) {
    Json values = Json::parse(list);
    values.push_back(value);
    list = to_text(values);
  }
}

void check_complete(const CommandLine& line) {
  const Command& command = *line.command;
  const auto refuse = [&](const std::string& cause) {
    throw UsageError(fmt::format("{}\nUsage: {}", cause, usage_line(command)));
  };
  const std::size_t given = line.arguments.size();
  if (given < command.arguments.size() && !command.arguments[given].starts_with('[')) {
    refuse(command.arguments[given] + " is missing");
  }
  if (given > command.arguments.size() && (command.arguments.empty() || !command.arguments.back().ends_with("..."))) {
    refuse(fmt::format("unexpected argument \"{}\"", line.arguments[command.arguments.size()]));
  }
  for (const Flag& flag : command.flags) {
    if (flag.required && !line.flags.contains(flag.name)) {
      refuse(fmt::format("--{} is missing", flag.name));
    }
  }
}

}  // namespace

CommandLine parse_command_line(std::vector<std::string> words) {
  if (words.empty() || words.front() == "help") {
    words.erase(words.begin(), words.begin() + (words.empty() ? 0 : 1));
    words.emplace_back("--help");
  }
  CommandLine line{.command = take_command(words)};
  std::vector<Flag> flags = global_flags();
  if (line.command != nullptr) {
    flags = flags + line.command->flags;
  } else if (const std::size_t first = next_plain_word(words, 0); first < words.size()) {
    refuse_unless_help(words, first);
  }

  for (const po::option& option : split_into_options(words, flags)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      line.arguments.push_back(value);
      continue;
    }
    const Flag& flag = *std::ranges::find(flags, option.string_key, &Flag::name);
    const std::string checked = checked_value(flag, value);
    if (!flag.list.empty()) {
      add_to_list(line.flags.try_emplace(flag.list, "[]").first->second, checked);
      continue;
    }
    if (line.flags.try_emplace(option.string_key, checked).first->second != checked) {
      throw UsageError(fmt::format("--{} is given twice, with different values", option.string_key));
    }
  }
  if (!line.flags.contains("help") && !line.flags.contains("version")) {
    if (line.command == nullptr) {
      throw UsageError("the command is missing; `ogive --help` lists them");
    }
    check_complete(line);
  }
  return line;
}

}  // namespace ogive::tools

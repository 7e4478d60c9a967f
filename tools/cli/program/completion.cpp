#include <fmt/core.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/tools/cli/program/command_table.hpp"
#include "ogive/tools/cli/program/reference.hpp"
#include "ogive/tools/cli/program/template.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

using ShellWords = std::vector<std::string>;

std::string array_elements(const ShellWords& words, std::string_view separator) {
  return data::join(data::vector_of(words, shell_quoted), separator);
}

/// The arms of a shell's `case`: one for no word yet, one for each first word of several commands, one per command.
std::string case_arms(std::string (*of_group)(const std::string&), std::string (*of_command)(const Command&)) {
  ShellWords arms;
  const auto add = [&](const std::string& words, const std::string& body) {
    arms.push_back(fmt::format("    {}) {} ;;", shell_quoted(words), body));
  };
  add("", of_group(""));
  for (const std::string& word : words_after("")) {
    if (find_command(word) == nullptr) {
      add(word, of_group(word));
    }
  }
  for (const Command& command : all_commands()) {
    add(command.name, of_command(command));
  }
  return data::join(arms, "\n");
}

std::string bash_flags(const std::vector<Flag>& flags) {
  ShellWords words;
  for (const Flag& flag : flags) {
    const std::string value = flag.value.empty() ? "" : "=" + flag.value;
    words.push_back(fmt::format("--{}{}", flag.name, value));
    if (flag.letter != '\0') {
      words.push_back(fmt::format("-{}{}", flag.letter, value));
    }
  }
  return array_elements(words, " ");
}

std::string bash_group(const std::string& group) { return "next=" + shell_quoted(data::join(words_after(group), " ")); }

std::string bash_command(const Command& command) {
  return fmt::format("arguments=({}) flags+=({})", array_elements(command.arguments, " "), bash_flags(command.flags));
}

constexpr std::string_view kZshLineBreak = "\n      ";

std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += std::string_view("\\[]:").find(c) == std::string_view::npos ? "" : "\\";
    escaped += c;
  }
  return escaped;
}

/// The "message:action" that completes a value or an argument of this name.
std::string zsh_value(const std::string& name) {
  if (const ShellWords alternatives = alternatives_of(name); !alternatives.empty()) {
    return fmt::format("value:({})", data::join(alternatives, " "));
  }
  return name + (name.find("FILE") == std::string::npos ? ": " : ":_files");
}

ShellWords zsh_flag_specs(const std::vector<Flag>& flags) {
  ShellWords specs;
  for (const Flag& flag : flags) {
    const bool has_value = !flag.value.empty();
    const std::string rest =
        fmt::format("[{}]{}", zsh_escaped(flag.help), has_value ? ":" + zsh_value(flag.value) : "");
    specs.push_back(fmt::format("--{}{}{}", flag.name, has_value ? "=" : "", rest));
    if (flag.letter != '\0') {
      specs.push_back(fmt::format("-{}{}{}", flag.letter, has_value ? "+" : "", rest));
    }
  }
  return specs;
}

std::string zsh_group(const std::string& group) {
  const ShellWords entries = data::vector_of(words_after(group), [&](const std::string& word) {
    const Command* command = find_command(group.empty() ? word : fmt::format("{} {}", group, word));
    return fmt::format("{}:{}", word, command != nullptr ? command->summary : data::join(words_after(word), ", "));
  });
  return fmt::format("next_words=({})", array_elements(entries, kZshLineBreak));
}

std::string zsh_command(const Command& command) {
  ShellWords specs = zsh_flag_specs(command.flags);
  for (const std::string& argument : command.arguments) {
    specs.push_back((argument.ends_with("...") ? "*:" : ":") + zsh_value(argument));
  }
  return fmt::format("specs+=({})", array_elements(specs, kZshLineBreak));
}

}  // namespace

std::string bash_completion() {
  return filled_template("completion.bash",
                         {{"FLAGS", bash_flags(global_flags())}, {"COMMANDS", case_arms(bash_group, bash_command)}});
}

std::string zsh_completion() {
  return filled_template("completion.zsh", {{"FLAGS", array_elements(zsh_flag_specs(global_flags()), kZshLineBreak)},
                                            {"COMMANDS", case_arms(zsh_group, zsh_command)}});
}

}  // namespace ogive::tools

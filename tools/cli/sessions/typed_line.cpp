#include "ogive/tools/cli/sessions/typed_line.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>
#include <utility>

#include "ogive/data/text/strings.hpp"

namespace ogive::tools {
namespace {

std::optional<std::size_t> whole_number_in(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<TypedLine> command_named(std::string_view words) {
  using enum TypedLine::Kind;
  constexpr std::array<std::pair<std::string_view, TypedLine::Kind>, 11> kCommands{{{"quit", quit},
                                                                                    {"exit", quit},
                                                                                    {"help", help},
                                                                                    {"passage", passage},
                                                                                    {"list", list},
                                                                                    {"submit", submit},
                                                                                    {"skip", skip},
                                                                                    {"next", skip},
                                                                                    {"back", back},
                                                                                    {"flag", flag},
                                                                                    {"clear", clear}}};
  for (const auto& [name, kind] : kCommands) {
    if (words == name) {
      return TypedLine{.kind = kind};
    }
  }
  const std::optional<std::size_t> position =
      words.starts_with("go ") ? whole_number_in(words.substr(3)) : std::nullopt;
  return position ? std::optional(TypedLine{.kind = go, .position = *position}) : std::nullopt;
}

/// What a line without a slash can mean besides an answer, where the question has no parts.
std::optional<TypedLine> short_form(const std::string& words, const engine::Question& question, bool in_mock) {
  using enum TypedLine::Kind;
  const std::optional<std::size_t> number = whole_number_in(words);
  if (number && question.options.empty() && std::cmp_less_equal(*number, question.max_score)) {
    return TypedLine{.score = static_cast<int>(*number)};
  }
  if (number && in_mock) {
    return TypedLine{.kind = go, .position = *number};
  }
  if (words == "?" || (words == "q" && question.options.size() <= 'q' - 'a')) {
    return TypedLine{.kind = words == "?" ? help : quit};
  }
  const std::optional<TypedLine> command = command_named(words);
  const bool in_any_mode = command && (command->kind == quit || command->kind == help || command->kind == passage ||
                                       (command->kind == skip && !question.answerable));
  return in_mock || in_any_mode ? command : std::nullopt;
}

}  // namespace

TypedLine read_typed_line(const std::string& line, const engine::Question& question, bool in_mock) {
  if (line.empty()) {
    return {.kind = TypedLine::Kind::help};
  }
  const std::size_t slashes = std::min(line.find_first_not_of('/'), line.size());
  const std::string words = data::fold(line.substr(slashes));
  if (slashes > 0 && (words == "bookmark" || words == "note" || words.starts_with("note "))) {
    const TypedLine marking{.kind = words == "bookmark" ? TypedLine::Kind::bookmark : TypedLine::Kind::note,
                            .answer = line.substr(std::min(line.find_first_of(" \t"), line.size()))};
    return slashes == 1 ? marking : TypedLine{.answer = line.substr(1)};
  }
  if (const std::optional<TypedLine> command = command_named(words); command && slashes > 0) {
    return slashes == 1 ? *command : TypedLine{.answer = line.substr(1)};
  }
  const bool is_short = slashes == 0 && question.parts.empty();
  return (is_short ? short_form(words, question, in_mock) : std::nullopt).value_or(TypedLine{.answer = line});
}

}  // namespace ogive::tools

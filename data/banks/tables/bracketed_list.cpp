#include "ogive/data/banks/tables/bracketed_list.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Takes a string in either kind of quotes off the front. It is requoted as JSON, which then undoes its escapes.
std::optional<std::string> take_list_string(std::string_view& text) {
  std::string quoted = "\"";
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == text.front()) {
      text.remove_prefix(at + 1);
      const nlohmann::json value = nlohmann::json::parse(quoted + '"', nullptr, false);
      return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
    }
    if (text[at] != '\\') {
      quoted += text[at] == '"' ? "\\\"" : text.substr(at, 1);
    } else if (const std::string_view escaped = text.substr(++at, 1); escaped == "'") {
      quoted += escaped;
    } else {
      quoted.append(escaped == "x" ? "\\u00" : "\\").append(escaped == "x" ? "" : escaped);
    }
  }
  return std::nullopt;
}

std::optional<std::string> take_list_number(std::string_view& text) {
  const std::string_view number = text.substr(0, text.find_first_of(", \n"));
  text.remove_prefix(number.size());
  return parse_number(number) ? std::optional<std::string>(number) : std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> parse_bracketed_list(std::string_view cell) {
  const bool labelled = cell.starts_with('{') && cell.ends_with('}') && cell.find(':') != std::string_view::npos;
  if (!labelled && (!cell.starts_with('[') || !cell.ends_with(']'))) {
    return std::nullopt;
  }
  std::vector<std::string> texts;
  for (std::string_view rest = cell.substr(1, cell.size() - 2);;) {
    rest.remove_prefix(std::min(rest.find_first_not_of(", \t\r\n"), rest.size()));
    if (rest.empty()) {
      return texts;
    }
    if (labelled) {
      const std::optional<std::string> label = take_list_string(rest);
      rest.remove_prefix(std::min(rest.find_first_not_of(": "), rest.size()));
      if (!label || rest.empty() || texts.size() >= kMostOptions ||
          !is_among(fold(*label), fold(option_label(texts.size())) + " " + std::to_string(texts.size() + 1))) {
        return std::nullopt;
      }
    }
    const std::optional<std::string> text =
        rest[0] == '"' || rest[0] == '\'' ? take_list_string(rest) : take_list_number(rest);
    if (!text || text->find('\0') != std::string::npos) {
      return std::nullopt;
    }
    texts.emplace_back(trim(*text));
  }
}

}  // namespace ogive::data

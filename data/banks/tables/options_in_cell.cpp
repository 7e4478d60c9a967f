
#include <nlohmann/json.hpp>

#include "ogive/data/banks/tables/option_columns.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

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
  const std::string_view number = take_bytes(text, text.find_first_of(", \n"));
  return parse_number(number) ? std::optional<std::string>(number) : std::nullopt;
}

/// The texts in a list as JSON, Python or NumPy print one into a cell: ["a", "b"], ['a', 'b'], ['a' 'b'] or [1, 2].
/// Empty if the cell is no such list.
std::optional<std::vector<std::string>> parse_bracketed_list(std::string_view cell) {
  const bool labelled = cell.starts_with('{') && cell.ends_with('}') && holds(cell, ':');
  if (!labelled && (!cell.starts_with('[') || !cell.ends_with(']'))) {
    return std::nullopt;
  }
  std::vector<std::string> texts;
  for (std::string_view rest = cell.substr(1, cell.size() - 2);;) {
    take_any(rest, ", \t\r\n");
    if (rest.empty()) {
      return texts;
    }
    if (labelled) {
      const std::optional<std::string> label = take_list_string(rest);
      take_any(rest, ": ");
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

struct LetteredCell {
  std::string_view lead;  // What stands before option A.
  std::vector<std::string> options;
};

/// Where the label next stands at the cell's start or after one of `openers`.
std::size_t find_label(std::string_view cell, std::size_t from, const std::string& label, std::string_view openers) {
  for (std::size_t at = cell.find(label, from); at != scan::kNowhere; at = cell.find(label, at + 1)) {
    const std::size_t before = at == 0           ? scan::kNowhere
                               : openers == "\n" ? cell.find_last_not_of(" \t", at - 1)
                                                 : at - 1;
    if (before == scan::kNowhere || is_one_of(cell[before], openers)) {
      return at;
    }
  }
  return scan::kNowhere;
}

/// `label` is the first option's, such as "(a)".
LetteredCell split_at_labels(std::string_view cell, std::string label, std::string_view openers) {
  char& letter = label[label.front() == '(' ? 1 : 0];
  std::size_t at = find_label(cell, 0, label, openers);
  LetteredCell parts{.lead = trim(cell.substr(0, at))};
  while (at != scan::kNowhere) {
    const std::size_t start = at + label.size();
    at = scan::is_letter(++letter) ? find_label(cell, start, label, openers) : scan::kNowhere;
    std::string_view option = trim(cell.substr(start, at - start));
    if (at != scan::kNowhere && openers != "\n") {
      scan::take_end(option, {"|", ";", ","});
    }
    parts.options.emplace_back(option);
  }
  return parts;
}

/// A cell that holds "A. ...", "B. ..." and so on, also as "a)" or "(A)". If the labels open lines, others are text.
std::optional<LetteredCell> split_lettered(std::string_view cell) {
  for (const char* label : {"A.", "A)", "(A)", "A:", "A、", "A．", "a.", "a)", "(a)"}) {
    if (LetteredCell by_line = split_at_labels(cell, label, "\n"); by_line.options.size() >= 2) {
      return by_line;
    }
    // Within a line, a label needs its space: "A.D." is none.
    LetteredCell within =
        split_at_labels(cell, label + std::string(label[1] == '.' || label[1] == ':' ? " " : ""), "\n\t |;,");
    if (within.options.size() >= 2) {
      return within;
    }
  }
  return std::nullopt;
}

std::vector<Option> options_of(std::span<const std::string> texts, TextFormat format) {
  return vector_of(texts, [format](const std::string& text) { return Option{{text, format}}; });
}

}  // namespace

std::vector<Option> split_options(const Text& cell) {
  if (const std::optional<std::vector<std::string>> texts = parse_bracketed_list(cell.source)) {
    return options_of(*texts, cell.format);
  }
  if (cell.empty() || scan::starts(cell.source, {"[{", "{\"", "{'"})) {  // Its commas would not part options.
    return {};
  }
  if (const std::optional<LetteredCell> lettered = split_lettered(cell.source); lettered && lettered->lead.empty()) {
    return options_of(lettered->options, cell.format);
  }
  for (const char separator : {'\n', '|', ';', ','}) {
    if (holds(cell.source, separator)) {
      return options_of(split(cell.source, separator), cell.format);
    }
  }
  return {};
}

std::vector<Option> take_options_from_stem(Text& stem) {
  const std::optional<LetteredCell> lettered = split_lettered(stem.source);
  if (!lettered || lettered->lead.empty()) {
    return {};
  }
  std::vector<Option> options = options_of(lettered->options, stem.format);
  stem.source = std::string(lettered->lead);
  return options;
}

}  // namespace ogive::data

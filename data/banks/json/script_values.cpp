#include <algorithm>

#include "ogive/data/banks/json/json_bank.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_name_byte(char c) { return is_alphanumeric(c) || c == '_' || c == '$'; }

/// Takes a string in any of JavaScript's quotes. The line ends inside it are put behind it, so lines keep their
/// numbers.
void take_script_string(std::string_view& script, std::string& json) {
  const char quote = script.front();
  std::size_t line_ends = 0;
  json += '"';
  for (script.remove_prefix(1); !script.empty() && script.front() != quote; script.remove_prefix(1)) {
    const bool escaped = script.front() == '\\' && script.size() > 1;
    script.remove_prefix(escaped ? 1 : 0);
    const char c = script.front();
    line_ends += c == '\n' ? 1 : 0;
    const bool keeps_escape = escaped && is_one_of(c, "\\bfnrtu");
    json += c == '\n'                  ? "\\n"
            : c == '\t'                ? "\\t"
            : c == '\r'                ? ""
            : c == '"' || keeps_escape ? std::string{'\\', c}
                                       : std::string(1, c);
  }
  take_bytes(script, 1);
  json.append("\"").append(line_ends, '\n');
}

/// Takes the literal that opens the script, and returns it as JSON: names in quotes, and no comments or last commas.
std::string take_literal(std::string_view& script) {
  std::string json;
  for (std::size_t depth = 0; !script.empty() && (depth > 0 || json.empty());) {
    const char c = script.front();
    if (c == '"' || c == '\'' || c == '`') {
      take_script_string(script, json);
    } else if (script.starts_with("//") || script.starts_with("/*")) {
      const std::size_t end =
          script[1] == '/' ? script.find_first_of("\r\n") : std::min(script.find("*/"), script.size()) + 2;
      json.append(static_cast<std::size_t>(std::ranges::count(take_bytes(script, end), '\n')), '\n');
    } else if (is_name_byte(c)) {
      const std::string name(scan::take_while(script, is_name_byte));
      json += trim(script.substr(0, 8)).starts_with(':') ? '"' + name + '"' : name;
    } else {
      const bool closes = c == ']' || c == '}';
      if (const std::size_t last = closes ? json.find_last_not_of(" \t\r\n") : scan::kNowhere;
          last != scan::kNowhere && json[last] == ',') {
        json[last] = ' ';
      }
      depth = c == '[' || c == '{' ? depth + 1 : closes ? depth - 1 : depth;
      json += take_bytes(script, 1);
    }
  }
  return json;
}

}  // namespace

std::vector<JsonValue> parse_script_values(std::string_view script, const Place& start) {
  std::vector<JsonValue> values;
  std::size_t line = std::max<std::size_t>(start.line, 1);
  for (std::size_t at = script.find_first_of("[{"); at != scan::kNowhere; at = script.find_first_of("[{")) {
    std::string_view before = trim(script.substr(0, at));
    const bool assigned = before.empty() || scan::take_end(before, {"=", "default", "return"});
    line += static_cast<std::size_t>(std::ranges::count(script.substr(0, at), '\n'));
    script.remove_prefix(assigned ? at : at + 1);
    const std::string json = assigned ? take_literal(script) : "";
    const std::size_t first_line = std::exchange(line, line + static_cast<std::size_t>(std::ranges::count(json, '\n')));
    if (!holds(json, ':')) {
      continue;
    }
    try {
      Problems ignored;
      std::vector<JsonValue> found = parse_json_values(json, start.file, ignored, first_line);
      if (holds_question_records(found)) {
        std::ranges::move(found, std::back_inserter(values));
      }
    } catch (const Error&) {
      continue;  // It is code, and no literal.
    }
  }
  return values;
}

}  // namespace ogive::data

#include "ogive/tools/server/routes/fields.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::tools {
namespace {

constexpr std::size_t kDeepestJson = 8;
constexpr std::size_t kMostMembers = 64;

/// Before parsing, because Json copies by recursion and finds an object's members by search.
void check_json_shape(std::string_view body) {
  std::vector<std::size_t> members{0};
  bool in_string = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const char mark = body[at];
    if (in_string) {
      at += mark == '\\' ? 1 : 0;
      in_string = mark != '"';
    } else if (mark == '"') {
      in_string = true;
    } else if (mark == '{' || mark == '[') {
      members.push_back(0);
    } else if ((mark == '}' || mark == ']') && members.size() > 1) {
      members.pop_back();
    } else if (mark == ':') {
      ++members.back();
    }
    if (members.size() > kDeepestJson + 1 || members.back() > kMostMembers) {
      throw data::Error::invalid(
          fmt::format("the body may nest {} levels deep, with {} members to an object", kDeepestJson, kMostMembers));
    }
  }
}

}  // namespace

Fields Fields::of_body(std::string_view body, FieldNames known) {
  check_json_shape(body);
  try {
    return {body.empty() ? Json::object() : Json::parse(body), known};
  } catch (const Json::parse_error& error) {
    throw data::Error::invalid(fmt::format("the body is not valid JSON in UTF-8, from byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw data::Error::invalid("the body holds a number that is too large");
  }
}

Fields Fields::of_query(const std::map<std::string, std::string>& query, FieldNames known) {
  Fields fields(query, known);
  fields.from_query_ = true;
  return fields;
}

Fields::Fields(Json object, FieldNames known, std::string where)
    : object_(std::move(object)), where_(std::move(where)) {
  if (!object_.is_object()) {
    throw data::Error::invalid(
        fmt::format("{} must be a JSON object", where_.empty() ? "the body" : where_.substr(0, where_.size() - 1)));
  }
  for (const auto& member : object_.items()) {
    if (std::ranges::find(known, member.key()) == known.end()) {
      const std::string taken = std::empty(known) ? " no fields" : fmt::format(": {}", fmt::join(known, ", "));
      throw data::Error::invalid(
          fmt::format("{} is not known here; this takes{}", data::in_quotes(where_ + member.key()), taken));
    }
  }
}

const Fields& Fields::with(const std::string& name) const {
  if (!has(name)) {
    throw data::Error::invalid(fmt::format("\"{}{}\" is missing", where_, name));
  }
  return *this;
}

const Json& Fields::value(const std::string& name) const {
  static const Json absent;
  const auto found = object_.find(name);
  return found == object_.end() ? absent : *found;
}

Json Fields::scalar(const std::string& name) const {
  const Json& given = value(name);
  if (!from_query_ || given.is_null()) {
    return given;
  }
  Json parsed = Json::parse(given.get<std::string>().substr(0, 32), nullptr, false);
  return parsed.is_number() || parsed.is_boolean() ? parsed : given;
}

void Fields::reject(const std::string& name, std::string_view expected) const {
  throw data::Error::invalid(
      fmt::format("\"{}{}\" {} be {}", where_, name, has(name) ? "must" : "is missing; it must", expected));
}

std::optional<std::string> Fields::text(const std::string& name) const {
  return has(name) ? std::optional(required_text(name)) : std::nullopt;
}

std::string Fields::required_text(const std::string& name) const {
  if (!value(name).is_string() || value(name).get_ref<const std::string&>().find('\0') != std::string::npos) {
    reject(name, value(name).is_string() ? "free of NUL" : "a string");
  }
  return value(name).get<std::string>();
}

std::optional<std::string> Fields::word(const std::string& name, FieldNames choices) const {
  return has(name) ? std::optional(required_word(name, choices)) : std::nullopt;
}

std::string Fields::required_word(const std::string& name, FieldNames choices) const {
  if (!value(name).is_string() || std::ranges::find(choices, required_text(name)) == choices.end()) {
    reject(name, fmt::format("one of: {}", fmt::join(choices, ", ")));
  }
  return required_text(name);
}

std::optional<std::string> Fields::letters(const std::string& name) const {
  if (!value(name).is_array()) {
    return text(name);
  }
  std::string joined;
  for (const Json& label : value(name)) {
    if (!label.is_string() || label.get_ref<const std::string&>().size() != 1) {
      reject(name, R"(letters, such as "AC" or ["A", "C"])");
    }
    joined += label.get<std::string>();
  }
  return joined;
}

std::optional<bool> Fields::boolean(const std::string& name) const {
  const Json given = scalar(name);
  if (!given.is_null() && !given.is_boolean() && given != 0 && given != 1) {
    reject(name, "true or false");
  }
  return given.is_null() ? std::nullopt : std::optional(given == true || given == 1);
}

std::optional<int> Fields::integer(const std::string& name, int least, int most) const {
  const Json given = scalar(name);
  if (!given.is_null() && (!given.is_number_integer() || given.get<double>() < least || given.get<double>() > most)) {
    reject(name, fmt::format("a whole number from {} to {}", least, most));
  }
  return given.is_null() ? std::nullopt : std::optional(given.get<int>());
}

std::optional<double> Fields::number(const std::string& name) const {
  const Json given = scalar(name);
  if (!given.is_null() && !given.is_number()) {
    reject(name, "a number");
  }
  return given.is_null() ? std::nullopt : std::optional(given.get<double>());
}

const Json& Fields::list(const std::string& name, std::size_t most) const {
  if (!value(name).is_array() || value(name).empty() || value(name).size() > most) {
    reject(name, fmt::format("a list of 1 to {} entries", most));
  }
  return value(name);
}

}  // namespace ogive::tools

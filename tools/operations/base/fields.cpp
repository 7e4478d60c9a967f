#include "ogive/tools/operations/base/fields.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::tools {
namespace {

using Kind = Binding::Kind;

/// Null unless all of the text is such a number.
template <typename Number>
Json number_in(std::string_view typed) {
  Number value{};
  const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), value);
  return error == std::errc() && end == typed.data() + typed.size() ? Json(value) : Json();
}

bool is_text(const Json& value) {
  return value.is_string() && value.get_ref<const std::string&>().find('\0') == std::string::npos;
}

bool is_letter(const Json& value) { return is_text(value) && value.get_ref<const std::string&>().size() == 1; }

[[noreturn]] void refuse_unknown(const Fields& fields, const std::string& name) {
  const Words names = data::vector_of(fields, &Field::name);
  throw data::Error::invalid(fmt::format("{} is not known here; this takes{}{}", data::in_quotes(name),
                                         names.empty() ? " no fields" : ": ", fmt::join(names, ", ")));
}

}  // namespace

Binding letters_into(std::string& member) {
  return {.kind = Kind::letters, .store = [&member](const Json& value) {
            for (const Json& part : value) {  // A text is its own one part.
              member += part.get<std::string>();
            }
          }};
}

Field required(Field field) {
  field.is_required = true;
  return field;
}

Fields without(Fields fields, const Words& names) {
  std::erase_if(fields, [&](const Field& field) { return std::ranges::find(names, field.name) != names.end(); });
  return fields;
}

Json value_of_text(const Field& field, const std::string& typed) {
  const Kind kind = field.binding.kind;
  Json value;
  if (kind == Kind::integer) {
    value = typed.starts_with('-') ? number_in<std::int64_t>(typed) : number_in<std::uint64_t>(typed);
  } else if (kind == Kind::number) {
    value = number_in<double>(typed);
  } else if (kind == Kind::boolean) {
    value = typed == "true" || typed == "false" ? Json(typed == "true") : number_in<int>(typed);
  } else if (field.is_list()) {
    value = Json::parse(typed, nullptr, false);
  }
  return value.is_null() ? Json(typed) : value;
}

bool fits(const Field& field, const Json& value) {
  const auto in_range = [&](double size) {
    return std::isfinite(size) && size >= field.range.least && size <= field.range.most;
  };
  switch (field.binding.kind) {
    case Kind::text:
      return is_text(value);
    case Kind::letters:
      return is_text(value) || (value.is_array() && std::ranges::all_of(value, is_letter));
    case Kind::word:
      return value.is_string() && std::ranges::count(field.binding.words, value.get<std::string_view>()) > 0;
    case Kind::boolean:
      return value.is_boolean() || value == 0 || value == 1;
    case Kind::integer:
      return value.is_number_integer() && in_range(value.get<double>());
    case Kind::number:
      return value.is_number() && in_range(value.get<double>());
    case Kind::texts:
    case Kind::records:
      break;
  }
  return value.is_array() && in_range(static_cast<double>(value.size())) &&
         (field.binding.kind == Kind::records || std::ranges::all_of(value, is_text));
}

std::string expectation(const Field& field) {
  const auto [least, most] = field.range;
  const std::string range = std::isinf(least)  ? ""
                            : std::isinf(most) ? fmt::format(" from {} up", least)
                                               : fmt::format(" from {} to {}", least, most);
  switch (field.binding.kind) {
    case Kind::text:
      return "a string";
    case Kind::letters:
      return R"(letters, such as "AC" or ["A", "C"])";
    case Kind::word:
      return fmt::format("one of: {}", fmt::join(field.binding.words, ", "));
    case Kind::boolean:
      return "true or false";
    case Kind::integer:
      return "a whole number" + range;
    case Kind::number:
      return "a number" + range;
    case Kind::texts:
    case Kind::records:
      break;
  }
  const std::string count = std::isinf(most) ? "" : fmt::format("{} to {} ", std::max(0.0, least), most);
  return fmt::format("a list of {}{}", count, field.binding.kind == Kind::texts ? "strings" : "objects");
}

void store(const Field& field, const Json& value) {
  if (field.binding.kind == Kind::records) {
    for (std::size_t index = 0; index < value.size(); ++index) {
      fill(field.binding.add_record(), value[index], fmt::format("{}[{}]", field.name, index));
    }
  } else if (field.binding.kind == Kind::boolean) {
    field.binding.store(value == true || value == 1);
  } else {
    field.binding.store(value);
  }
}

void fill(const Fields& fields, const Json& object, const std::string& path) {
  if (!object.is_object()) {
    throw data::Error::invalid(fmt::format("{} must be a JSON object", path.empty() ? "the request" : path));
  }
  const std::string prefix = path.empty() ? "" : path + ".";
  for (const auto& member : object.items()) {
    if (std::ranges::find(fields, member.key(), &Field::name) == fields.end()) {
      refuse_unknown(fields, prefix + member.key());
    }
  }
  for (const Field& field : fields) {
    const auto value = object.find(field.name);
    const bool is_given = value != object.end() && !value->is_null();
    if (is_given ? !fits(field, *value) : field.is_required) {
      const bool has_nul = is_given && value->is_string() && !is_text(*value);
      throw data::Error::invalid(fmt::format("\"{}{}\" {} be {}", prefix, field.name,
                                             is_given ? "must" : "is missing; it must",
                                             has_nul ? "free of NUL" : expectation(field)));
    }
    if (is_given) {
      store(field, *value);
    }
  }
}

}  // namespace ogive::tools

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {

/// JSON as an importer needs it: members in the file's order, numbers as they were written, and line numbers.
struct JsonValue {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::uint32_t line = 0;
  std::string name;  // Of a member of an object.
  std::string text;  // Of a string, number or boolean.
  std::vector<JsonValue> children;

  [[nodiscard]] bool is_array() const { return kind == Kind::array; }
  [[nodiscard]] bool is_object() const { return kind == Kind::object; }
  [[nodiscard]] bool is_scalar() const { return kind != Kind::null && !is_array() && !is_object(); }
  explicit operator bool() const { return kind != Kind::null; }

  /// The elements of an array, or else this value alone.
  [[nodiscard]] std::span<const JsonValue> elements() const {
    return is_array() ? std::span(children) : std::span(this, 1);
  }
  /// Its own text, or those of its children.
  [[nodiscard]] std::string joined(std::string_view separator) const;

  /// The member with the earliest of these names that is not null; null if there is none. Case and punctuation in a
  /// member's name are ignored, so give names as scan::squeeze() leaves them.
  [[nodiscard]] const JsonValue& member(scan::Words names) const;
};

/// The values in a JSON or JSON Lines text. A broken line of JSON Lines is a fault; other broken JSON, or a passed
/// limit, throws Error::invalid.
[[nodiscard]] std::vector<JsonValue> parse_json_values(std::string_view text, const std::string& file,
                                                       Problems& problems, std::size_t first_line = 1);

/// Text as a JSON string.
[[nodiscard]] std::string json_quoted(std::string_view text);

}  // namespace ogive::data

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/input/json_value.hpp"

// A question's parts as members of its record. Tables and Moodle XML use the same notation for what they cannot say.

namespace ogive::data {

/// The kind that a record's type names, or else that its members show. It may still be a choice with such a name.
[[nodiscard]] std::optional<WrittenKind> json_kind_of_parts(const JsonValue& record);

/// Throws BadParts.
[[nodiscard]] PartsDraft read_json_parts(const JsonValue& record, WrittenKind kind, const Text& stem);
/// The same from the text of an object.
[[nodiscard]] PartsDraft parse_json_parts(std::string_view json, WrittenKind kind, const Text& stem);

/// Whether read_json_parts() makes use of a member with this name.
[[nodiscard]] bool is_member_of_parts(std::string_view name);

/// The type under which an item with parts is written.
[[nodiscard]] std::string_view written_type(const Item& item);
/// The members, such as `"answer": 3.14`, from which read_json_parts() gives back its parts.
[[nodiscard]] std::vector<std::string> json_members_of_parts(const Item& item);
/// The same as the text of an object.
[[nodiscard]] std::string write_json_parts(const Item& item);

}  // namespace ogive::data

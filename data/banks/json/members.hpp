#pragma once

#include <string_view>

#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/records/format_names.hpp"

namespace ogive::data {

[[nodiscard]] inline bool has_content(const JsonValue& value) { return !value.text.empty() || !value.children.empty(); }

/// The member with that role, by the vocabulary's order and with content if any has some. Null if there is none.
[[nodiscard]] inline const JsonValue& member_for(const JsonValue& record, Role role) {
  const JsonValue* best = &record.member({});
  std::size_t best_rank = 0;
  for (std::size_t index = 0; record.is_object() && index < record.children.size(); ++index) {
    const JsonValue& member = record.children[index];
    const MemberName name = member_named(member.name);
    if (member && name.role == role &&
        (!*best || std::pair(!has_content(member), name.rank) < std::pair(!has_content(*best), best_rank))) {
      best = &member;
      best_rank = name.rank;
    }
  }
  return *best;
}

[[nodiscard]] inline TextFormat format_in(const JsonValue& record, std::string_view member) {
  return text_format_named(record.member({member}).text);
}

}  // namespace ogive::data

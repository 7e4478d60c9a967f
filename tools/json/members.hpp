#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "ogive/tools/json/json.hpp"

// For the replies that every answer gets. Json's own braces make an array of each pair first, and an object that
// outgrows its room copies all that it holds.

namespace ogive::tools {

struct JsonMember {
  std::string_view name;
  mutable Json value;  // So that it can be moved out of a list.
};

/// The object with these members after its own. Their names must be new to it.
[[nodiscard]] inline Json with_members(Json object, std::initializer_list<JsonMember> members) {
  constexpr std::size_t kSpare = 4;  // For the few that are added one by one.
  Json::object_t all;
  all.reserve(object.size() + members.size() + kSpare);
  if (object.is_object()) {
    for (auto& [name, value] : object.get_ref<Json::object_t&>()) {
      all.emplace_back(name, std::move(value));
    }
  }
  for (const JsonMember& member : members) {
    all.emplace_back(member.name, std::move(member.value));
  }
  Json joined(Json::value_t::object);
  joined.get_ref<Json::object_t&>().swap(all);
  return joined;
}

[[nodiscard]] inline Json json_object(std::initializer_list<JsonMember> members) {
  return with_members(nullptr, members);
}

}  // namespace ogive::tools

#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include <nlohmann/json.hpp>

#include "ogive/data/blueprint/assembly_keys.hpp"
#include "ogive/data/records/blueprint.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"

// Values as the record of changes keeps them, without any loss. A record is the array of its members, and an
// enumerator is its number. This is part of the database's format, so a new member or enumerator goes at the end.

namespace ogive::data {

template <typename Record>
[[nodiscard]] auto kept_members(Record& r) {
  using Plain = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<Plain, Text>) {
    return std::tie(r.source, r.format);
  } else if constexpr (std::is_same_v<Plain, Option>) {
    return std::tie(r.text, r.explanation);
  } else if constexpr (std::is_same_v<Plain, Accepted>) {
    return std::tie(r.answer, r.tolerance, r.wildcard, r.score, r.by_owner);
  } else if constexpr (std::is_same_v<Plain, Part>) {
    return std::tie(r.kind, r.prompt, r.choices, r.accepted, r.match_case);
  } else if constexpr (std::is_same_v<Plain, Passage>) {
    return std::tie(r.id, r.title, r.text);
  } else if constexpr (std::is_same_v<Plain, PassMark>) {
    return std::tie(r.low, r.high);
  } else if constexpr (std::is_same_v<Plain, DomainWeight>) {
    return std::tie(r.domain, r.weight);
  } else if constexpr (std::is_same_v<Plain, VendorScale>) {
    return std::tie(r.min, r.max, r.pass);
  } else if constexpr (std::is_same_v<Plain, Blueprint>) {
    return std::tie(r.questions, r.minutes, r.pass_mark, r.domains, r.kept_back, r.part_marks, r.assembly, r.scale);
  } else {
    return std::tie(r.first, r.second);
  }
}

template <typename Value>
concept KeptAsItIs = std::is_scalar_v<Value> || std::is_same_v<Value, std::string>;

template <typename Value>
[[nodiscard]] nlohmann::json kept_json(const Value& value) {
  nlohmann::json json = nlohmann::json::array();
  if constexpr (KeptAsItIs<Value>) {
    json = value;
  } else if constexpr (std::is_same_v<Value, Choice>) {
    json = value.letters();
  } else if constexpr (std::is_same_v<Value, AssemblyRules>) {
    json = write_assembly(value);
  } else if constexpr (requires { value.has_value(); }) {
    json = value.has_value() ? kept_json(*value) : nlohmann::json();
  } else if constexpr (requires { value.begin(); }) {
    for (const auto& entry : value) {
      json.push_back(kept_json(entry));
    }
  } else {
    std::apply([&](const auto&... members) { (json.push_back(kept_json(members)), ...); }, kept_members(value));
  }
  return json;
}

template <typename Value>
void read_kept(const nlohmann::json& json, Value& value) {
  if constexpr (KeptAsItIs<Value>) {
    json.get_to(value);
  } else if constexpr (std::is_same_v<Value, Choice>) {
    value = Choice::parse(json.get<std::string>()).value_or(Choice());
  } else if constexpr (std::is_same_v<Value, AssemblyRules>) {
    value = read_written_assembly(json.get<std::string>());
  } else if constexpr (requires { value.has_value(); }) {
    json.is_null() ? value.reset() : read_kept(json, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    value.clear();
    for (const nlohmann::json& entry : json) {
      read_kept(entry, value.emplace_back());
    }
  } else {
    std::size_t place = 0;
    std::apply([&](auto&... members) { (read_kept(json.at(place++), members), ...); }, kept_members(value));
  }
}

[[nodiscard]] inline std::string kept_text(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Value>
[[nodiscard]] Value parse_kept(const std::string& text) {
  Value value{};
  read_kept(nlohmann::json::parse(text), value);
  return value;
}

}  // namespace ogive::data

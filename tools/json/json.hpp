#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "ogive/data/records/time.hpp"

// This folder gives the engine's results their JSON form, once, for both the command line and the HTTP API.

namespace ogive::tools {

using Json = nlohmann::ordered_json;

template <typename Value>
[[nodiscard]] Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json(nullptr);
}

[[nodiscard]] inline Json or_null(const std::string& text) { return text.empty() ? Json(nullptr) : Json(text); }

[[nodiscard]] inline Json time_or_null(const std::optional<data::Time>& time) {
  return time ? Json(data::format_time(*time)) : Json(nullptr);
}

template <typename Values, typename Convert>
[[nodiscard]] Json json_array(const Values& values, const Convert& convert) {
  Json array = Json::array();
  for (const auto& value : values) {
    array.push_back(convert(value));
  }
  return array;
}

/// One line, unless indented. NaN and infinities become null, and bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ogive::tools

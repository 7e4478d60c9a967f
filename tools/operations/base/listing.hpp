#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// The part of a list that a caller wants: by default, all of it.
struct Page {
  int limit = std::numeric_limits<int>::max();
  int offset = 0;
};

template <typename Entry>
struct Listing {
  std::vector<Entry> results;
  std::size_t total = 0;
  std::optional<std::size_t> next_offset;
};

/// Converts only the values on the page.
template <typename Value, typename Convert = std::identity>
[[nodiscard]] auto listing(Page page, std::vector<Value> values, Convert convert = {}) {
  Listing<std::decay_t<std::invoke_result_t<Convert, Value>>> listed{.total = values.size()};
  const auto first = static_cast<std::size_t>(page.offset);
  const std::size_t end = first + static_cast<std::size_t>(page.limit);
  for (std::size_t index = first; index < end && index < values.size(); ++index) {
    listed.results.push_back(convert(std::move(values[index])));
  }
  listed.next_offset = end < values.size() ? std::optional(end) : std::nullopt;
  return listed;
}

template <typename Entry, typename Convert>
[[nodiscard]] Json listing_json(const Listing<Entry>& listed, Convert convert) {
  return {{"results", json_array(listed.results, convert)},
          {"total", listed.total},
          {"next_offset", or_null(listed.next_offset)}};
}

}  // namespace ogive::tools

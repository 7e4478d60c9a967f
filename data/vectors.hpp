#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace ogive::data {

/// What a function or a member gives for each of the values, in order.
template <typename Values, typename Convert>
[[nodiscard]] auto vector_of(Values&& values, Convert convert) {
  std::vector<std::decay_t<std::invoke_result_t<Convert, decltype(*std::begin(values))>>> results;
  results.reserve(std::size(values));
  for (auto& value : values) {
    results.push_back(std::invoke(convert, value));
  }
  return results;
}

}  // namespace ogive::data

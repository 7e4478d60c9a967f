#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "ogive/data/results/response_log.hpp"

namespace ogive::data {

/// A response that a program hands over as a value. Its members mean what a long table's columns do.
struct GivenResponse {
  std::string learner;
  std::string item;
  std::string answer;
  std::optional<bool> correct;
  std::string time;
  std::optional<double> seconds;
  std::string group;
  std::optional<int> score;
  std::optional<int> max_score;
};

/// The log that a long table of these rows would give. `name` is what the caller calls the list.
[[nodiscard]] ResponseLog log_of(const std::string& name, std::span<const GivenResponse> responses, Reading& reading);

/// Where a row of any log stands: a line of its file, or an entry such as "responses[3]".
[[nodiscard]] Place place_in(const ResponseLog& log, std::size_t line);

}  // namespace ogive::data

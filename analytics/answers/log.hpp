#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "ogive/data/records/choice.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

inline constexpr std::int64_t kNoTime = std::numeric_limits<std::int64_t>::min();

/// What was typed or picked in one response to a question with parts.
struct TypedResponse {
  std::size_t position = 0;  // In Log::marks.all().
  std::string typed;
};

/// First attempts, marked with today's keys. A list that is shorter than it could be is unknown from there on.
struct Log {
  irt::Responses marks;
  std::vector<data::Choice> choices;  // In the order of marks.all().
  std::vector<std::int64_t> times;    // The same, in seconds since 1970 or kNoTime.
  std::vector<std::uint32_t> groups;  // By learner: 0 for none, otherwise 1 + its place in group_names.
  std::vector<std::string> group_names;
  std::vector<TypedResponse> typed;  // By rising position.
};

/// The curves that put learners on one scale, whichever items each was asked.
struct Model {
  std::vector<irt::ItemPosterior> items;
  irt::Normal population;
  int parameters_per_item = 2;
};

}  // namespace ogive::analytics

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/store/events.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct Feed {
  std::vector<data::Event> events;
  std::string next;  // The cursor to go on from, also when there are no events.
};

/// The exam's events after a cursor, or from the start for an empty one. Sessions whose time has run out are finished
/// first, since their learners may never return. Throws Error::invalid for a cursor that this database did not give.
[[nodiscard]] Feed read_feed(const Exam& exam, std::string_view after, int limit);

}  // namespace ogive::engine

#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::engine {

/// One thing in which two versions of a question differ, in words for people. A side that lacks it is empty.
struct Difference {
  std::string what;  // Such as "Option B".
  std::string before;
  std::string after;
};

[[nodiscard]] std::vector<Difference> differences_between(const data::Item& before, const data::Item& after);
[[nodiscard]] std::vector<Difference> differences_between(const data::Passage& before, const data::Passage& after);

}  // namespace ogive::engine

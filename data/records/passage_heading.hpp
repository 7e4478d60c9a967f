#pragma once

#include <string>

#include "ogive/data/records/passage.hpp"

namespace ogive::data {

/// What stands above a passage in the terminal and the reports.
[[nodiscard]] inline std::string heading_of(const Passage& passage) {
  return passage.title.empty() ? "Case study" : "Case study: " + passage.title;
}

}  // namespace ogive::data

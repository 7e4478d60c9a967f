#pragma once

#include "ogive/data/records/item.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {

/// Whether a learner can read it, answer it and have that marked. A script can still give a bare item its mark.
[[nodiscard]] inline bool is_answerable(const data::Item& item) {
  return !data::trim(item.text.source).empty() && (!item.parts.empty() || (!item.options.empty() && !item.key.empty()));
}

}  // namespace ogive::engine

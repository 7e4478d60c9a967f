#pragma once

#include <vector>

#include "ogive/tools/python/core/call.hpp"

// The calls that need no database. Their sources are "parameters" and "data".

namespace ogive::python {

[[nodiscard]] Json fit(Call& call);
[[nodiscard]] Json score(Call& call);
[[nodiscard]] Json next_item(Call& call);
/// For each item, its information and the chance of each outcome at those abilities.
[[nodiscard]] Json curves(Call& call, const std::vector<double>& abilities);

}  // namespace ogive::python

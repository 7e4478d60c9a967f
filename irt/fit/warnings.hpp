#pragma once

#include <cstddef>
#include <vector>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/fit/problem.hpp"

namespace ogive::irt {

/// See FitResult::groups.
[[nodiscard]] std::vector<std::vector<std::size_t>> unlinked_groups(const em::Problem& problem);

/// What the caller should know about `result`, which is complete but for its warnings.
[[nodiscard]] std::vector<FitWarning> collect_warnings(const em::Problem& problem, const FitResult& result);

}  // namespace ogive::irt

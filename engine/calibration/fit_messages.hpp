#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "ogive/irt/fit/model_choice.hpp"

namespace ogive::engine {

using ItemNamer = std::function<std::string(std::size_t item)>;

/// A sentence or two for the owner. `groups` are FitResult::groups.
[[nodiscard]] std::string describe_warning(const irt::FitWarning& warning,
                                           const std::vector<std::vector<std::size_t>>& groups, const ItemNamer& id_of);

/// Why the model was chosen, with the held-out figures.
[[nodiscard]] std::string describe_choice(const irt::ModelChoice& choice);

}  // namespace ogive::engine

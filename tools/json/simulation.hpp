#pragma once

#include <span>

#include "ogive/engine/files/next_items.hpp"
#include "ogive/engine/simulation/simulation.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// The first result's fields and, where there are several, all of them under "rules".
[[nodiscard]] Json simulation_json(std::span<const engine::SimulationResult> results);

[[nodiscard]] Json next_item_json(const engine::NextItem& pick);

}  // namespace ogive::tools

#pragma once

#include "ogive/data/records/blueprint.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// What a learner may know of it.
[[nodiscard]] Json blueprint_json(const data::Blueprint& blueprint);
/// Also the rules by which questions are chosen, which tell what an exam will hold.
[[nodiscard]] Json owners_blueprint_json(const data::Blueprint& blueprint);

}  // namespace ogive::tools

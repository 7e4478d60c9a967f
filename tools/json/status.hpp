#pragma once

#include "ogive/engine/status.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json blueprint_json(const data::Blueprint& blueprint);
[[nodiscard]] Json status_json(const engine::ExamStatus& status);
/// For the owner alone: it holds the key.
[[nodiscard]] Json item_json(const engine::ItemOverview& overview);

}  // namespace ogive::tools

#pragma once

#include "ogive/engine/import/import.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json import_json(const engine::ImportResult& result);

}  // namespace ogive::tools

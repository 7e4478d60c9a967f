#pragma once

#include "ogive/engine/audit/examination.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// For the owner alone: it holds the keys.
[[nodiscard]] Json statistics_json(const engine::Examination& examination);
/// One entry of its "items".
[[nodiscard]] Json item_statistics_json(const engine::Examination& examination, data::ItemIndex index);

}  // namespace ogive::tools

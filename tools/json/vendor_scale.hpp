#pragma once

#include <optional>

#include "ogive/data/records/vendor_scale.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] inline Json vendor_scale_json(const std::optional<data::VendorScale>& scale) {
  return scale ? Json{{"min", scale->min}, {"max", scale->max}, {"pass", scale->pass}} : Json();
}

}  // namespace ogive::tools

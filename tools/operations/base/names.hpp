#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::tools {

using data::session_mode_names;
using engine::selection_rule_names;
inline std::vector<std::string_view> model_names() { return {"rasch", "1pl", "2pl", "3pl"}; }

}  // namespace ogive::tools

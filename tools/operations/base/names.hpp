#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ogive::tools {

inline std::vector<std::string> session_mode_names() { return {"adaptive", "mock", "practice"}; }
inline std::vector<std::string> selection_rule_names() { return {"auto", "mfi", "mpwi", "mepv", "random"}; }
inline std::vector<std::string_view> model_names() { return {"rasch", "1pl", "2pl", "3pl"}; }

}  // namespace ogive::tools

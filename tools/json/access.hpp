#pragma once

#include "ogive/engine/access/forget.hpp"
#include "ogive/engine/access/tokens.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json token_json(const data::Token& token);
/// With its secret and its link.
[[nodiscard]] Json issued_token_json(const engine::IssuedToken& issued);
[[nodiscard]] Json forgotten_json(const engine::Forgotten& forgotten);

}  // namespace ogive::tools

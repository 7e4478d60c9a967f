#pragma once

#include "ogive/engine/outline.hpp"
#include "ogive/engine/status.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json status_json(const engine::ExamStatus& status);
/// For the owner alone: it holds the key.
[[nodiscard]] Json item_json(const engine::ItemOverview& overview);
/// What a learner may know of an exam before sitting it.
[[nodiscard]] Json outline_json(const std::string& exam, const engine::ExamOutline& outline);

}  // namespace ogive::tools

#pragma once

#include "ogive/engine/forms/form_report.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json form_json(const engine::FormReport& form);
/// The same, with an entry for each question.
[[nodiscard]] Json form_with_questions_json(const engine::FormReport& form);

}  // namespace ogive::tools

#pragma once

#include <vector>

#include "ogive/analytics/answers/typed_answers.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// By part: what every stored response has, repeats included. It fits no model, so it knows counts but no abilities.
[[nodiscard]] std::vector<analytics::PartProfile> given_answers(const Exam& exam, data::RowId row);

}  // namespace ogive::engine

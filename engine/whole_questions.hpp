#pragma once

#include <vector>

#include "ogive/engine/status.hpp"

namespace ogive::engine {

/// list_items(), with each passage above its questions' stems: scripts take a listed text for the whole question.
[[nodiscard]] std::vector<ItemOverview> list_whole_questions(const Exam& exam);

}  // namespace ogive::engine

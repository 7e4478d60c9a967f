#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/session/views.hpp"

// Quizzes and others' answers in words, for the terminal.

namespace ogive::tools {

/// Such as "missed, Networks, Storage".
[[nodiscard]] std::string limits_text(const engine::PracticeLimits& limits);

/// How the community and other learners answered, a line each.
[[nodiscard]] std::string crowds_text(const engine::Crowds& crowds);

/// The words after "ogive" that start practice on these domains, topics or items, as `flag` says.
[[nodiscard]] std::string practice_command(std::string_view learner, std::string_view flag,
                                           const std::vector<std::string>& names);

}  // namespace ogive::tools

#pragma once

#include <optional>
#include <string_view>

namespace ogive::engine {

/// The word for a question that this share of learners gets right.
[[nodiscard]] inline std::string_view difficulty_word(double share_right) {
  return share_right >= 0.8 ? "easy" : share_right >= 0.5 ? "medium" : "hard";
}

/// By the calibration, or until that has the question by its author's label. Empty if there is neither.
[[nodiscard]] inline std::string_view difficulty_of(std::optional<double> share_right, std::string_view label) {
  return share_right ? difficulty_word(*share_right) : label;
}

}  // namespace ogive::engine

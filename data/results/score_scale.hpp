#pragma once

#include <compare>
#include <optional>
#include <span>

// Quiz systems give part marks as rounded fractions, and the models need whole scores.

namespace ogive::data {

/// The points that an answer earned, out of those of its question.
struct Credit {
  double points = 0.0;
  double full_points = 1.0;

  [[nodiscard]] bool is_full() const { return points >= full_points - 1e-9; }
  [[nodiscard]] bool is_partial() const { return points > 0.0 && !is_full(); }

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm on defaulted comparisons.
  friend auto operator<=>(const Credit&, const Credit&) = default;
};

/// The nearest score from 0 to `top`. Only full credit reaches the top.
[[nodiscard]] int score_on_scale(Credit credit, int top);

/// Whether that score is the credit, but for rounding its points to two decimals.
[[nodiscard]] bool fits_scale(Credit credit, int top);

/// The lowest top score, up to kHighestScore, that all of them fit. An exact fit on a short scale comes first.
[[nodiscard]] std::optional<int> smallest_scale(std::span<const Credit> credits);

}  // namespace ogive::data

#include "ogive/data/results/score_scale.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/data/records/marking.hpp"

namespace ogive::data {
namespace {

bool fits_scale_within(Credit credit, int top, double points) {
  const int score = score_on_scale(credit, top);
  return !credit.is_partial() || (score > 0 && std::abs(credit.points - credit.full_points * score / top) <= points);
}

}  // namespace

int score_on_scale(Credit credit, int top) {
  if (!credit.is_partial()) {
    return credit.is_full() ? top : 0;
  }
  return std::min(static_cast<int>(std::lround(credit.points / credit.full_points * top)), top - 1);
}

bool fits_scale(Credit credit, int top) {
  constexpr double kRounding = 0.005 + 1e-9;
  // Full points such as 0.83 have been rounded too.
  const bool full_is_round = std::abs(std::remainder(credit.full_points, 0.1)) < 1e-9;
  return fits_scale_within(credit, top, kRounding * (full_is_round ? 1.0 : 1.0 + credit.points / credit.full_points));
}

std::optional<int> smallest_scale(std::span<const Credit> credits) {
  constexpr int kShortScale = 20;
  for (int top = 1; top <= kShortScale; ++top) {
    if (std::ranges::all_of(credits, [&](Credit credit) { return fits_scale_within(credit, top, 1e-9); })) {
      return top;
    }
  }
  for (int top = 1; top <= kHighestScore; ++top) {
    if (std::ranges::all_of(credits, [&](Credit credit) { return fits_scale(credit, top); })) {
      return top;
    }
  }
  return std::nullopt;
}

}  // namespace ogive::data

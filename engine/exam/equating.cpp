#include "ogive/engine/exam/equating.hpp"

#include <algorithm>
#include <cmath>

namespace ogive::engine {
namespace {

irt::Curve expected_share_curve(const ItemPool& pool, const ItemList& form) {
  double possible = 0.0;
  for (const data::ItemIndex item : form) {
    possible += pool.bank().points(item);
  }
  irt::Curve curve;
  for (const data::ItemIndex item : form) {
    curve.add(pool.curves.expected_share(item),
              possible > 0.0 ? static_cast<float>(pool.bank().points(item) / possible) : 0.0F);
  }
  return curve;
}

double typical_share_for(const ItemPool& pool, const irt::Curve& form, double share) {
  constexpr int kHalvings = 30;
  double low = irt::Curve::kFirst;
  double high = -low;
  if (const double floor = form.at(low); share <= floor) {
    return typical_share(pool, low) * share / floor;
  }
  if (const double ceiling = form.at(high); share >= ceiling) {
    return 1.0 - (1.0 - typical_share(pool, high)) * (1.0 - share) / (1.0 - ceiling);
  }
  for (int step = 0; step < kHalvings; ++step) {
    const double middle = (low + high) / 2.0;
    (form.at(middle) < share ? low : high) = middle;
  }
  return typical_share(pool, low);
}

}  // namespace

double expected_share(const ItemPool& pool, const ItemList& form, double level) {
  return std::clamp(expected_share_curve(pool, form).at(level), 0.0, 1.0);
}

double typical_share(const ItemPool& pool, double level) {
  const double possible = pool.real_exam().typical([&](data::ItemIndex item) { return pool.bank().points(item); });
  const double earned = pool.real_exam().typical(
      [&](data::ItemIndex item) { return pool.bank().points(item) * pool.curves.expected_share(item).at(level); });
  return possible > 0.0 ? std::clamp(earned / possible, 0.0, 1.0) : 0.0;
}

double equated_share(const ItemPool& pool, const ItemList& form, double share) {
  constexpr double kTooSmallToShow = 5e-4;  // Such a difference must not fail a score that is right on the pass mark.
  // With every question retired since, there is no typical exam to compare with.
  if (share <= 0.0 || share >= 1.0 || typical_share(pool, -irt::Curve::kFirst) == 0.0) {
    return std::clamp(share, 0.0, 1.0);
  }
  const double equated = typical_share_for(pool, expected_share_curve(pool, form), share);
  return std::abs(equated - share) < kTooSmallToShow ? share : equated;
}

}  // namespace ogive::engine

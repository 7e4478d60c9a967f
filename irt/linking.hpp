#pragma once

#include <span>
#include <vector>

#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt {

/// A change of ability scale: theta becomes stretch * theta + shift.
struct ScaleChange {
  double stretch = 1.0;
  double shift = 0.0;

  [[nodiscard]] double operator()(double theta) const { return stretch * theta + shift; }
  [[nodiscard]] Normal operator()(const Normal& normal) const { return {(*this)(normal.mean), stretch * normal.sd}; }
  /// The same curve and the same doubt, on the changed scale.
  [[nodiscard]] ItemPosterior operator()(const ItemPosterior& item) const;
};

struct LinkOptions {
  std::vector<bool> common;  // By item: whether the reference calibration knows it.
  bool may_stretch = true;   // False for the Rasch model, whose unit is fixed.
};

struct Link {
  ScaleChange change;
  double disagreement = 0.0;  // The root mean square difference in the common items' share right that remains.
};

/// The change that puts the fresh calibration on the reference's scale: the same answers to the common items must
/// show the same population under both. Matching the items' curves instead would compare them at abilities where an
/// adaptive exam never asks them, and drift when the model changes. Items that moved far more than the rest, such as
/// one whose key was corrected, are left out.
[[nodiscard]] Link link_scales(const Responses& responses, std::span<const ItemPosterior> fresh,
                               std::span<const ItemPosterior> reference, LinkOptions options);

}  // namespace ogive::irt

#pragma once

#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {

/// E[logistic(z)] for z ~ N(mean, sd^2), to about 1e-7 for any sd.
[[nodiscard]] double logistic_normal_mean(double mean, double sd);

/// The share of a population that gets a known item right: the integral of P(theta) over its density.
[[nodiscard]] double share_right(const Item& item, const Normal& population = {});

/// The share of a population that gets the item right, with the doubt that the item's posterior leaves.
[[nodiscard]] Range share_right(const ItemPosterior& item, const Normal& population = {});

/// The chance that a learner with this posterior over ability gets the item right.
[[nodiscard]] double chance_right(const ItemPosterior& item, const GridDistribution& ability);

}  // namespace ogive::irt

#pragma once

#include <cstddef>
#include <vector>

#include "ogive/irt/model.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::tests {

inline std::vector<irt::ItemPosterior> uncertain_items(std::size_t count, irt::Random& random) {
  std::vector<irt::ItemPosterior> items(count);
  for (irt::ItemPosterior& item : items) {
    item = {.slope = random.normal(1.0, 0.5),
            .intercept = random.normal(),
            .guessing = 0.3 * random.uniform(),
            .slope_variance = 0.1,
            .intercept_variance = 0.3 + random.uniform(),
            .covariance = 0.1 * random.uniform()};
  }
  return items;
}

}  // namespace ogive::tests

#pragma once

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The posterior mean of the information (van der Linden 1998, Psychometrika 63).
[[nodiscard]] inline Merit posterior_weighted_information(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const auto merit = [&curves = ability.table(), weights = weighted_power(ability.grid(), 0.0, 0)](
                         data::ItemIndex item) { return dot(weights, curves.information(item)); };
  return {.of = merit, .reads = [&table = ability.table()](data::ItemIndex item) -> const irt::Curve& {
            return table.information(item);
          }};
}

}  // namespace ogive::engine

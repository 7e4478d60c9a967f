#pragma once

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The Fisher information at the EAP.
[[nodiscard]] inline Merit fisher_information(const irt::Posterior& ability, std::uint64_t /*seed*/) {
  const auto merit = [items = ability.table().items(), theta = ability.estimate().ability](data::ItemIndex item) {
    return irt::information(items[item], theta);
  };
  return {.of = merit};
}

}  // namespace ogive::engine

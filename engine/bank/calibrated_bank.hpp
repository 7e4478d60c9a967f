#pragma once

#include <memory>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::engine {

/// A bank seen through one calibration: where stored records meet the mathematics.
struct CalibratedBank {
  CalibratedBank(std::shared_ptr<const data::Bank> items_and_blueprint, data::Calibration stored);

  [[nodiscard]] irt::Normal population() const {
    return {.mean = calibration.summary.ability_mean, .sd = calibration.summary.ability_sd};
  }

  /// False for an item that was added, or whose key or top score has changed, since the calibration was made.
  [[nodiscard]] bool covers(std::size_t item) const;

  std::shared_ptr<const data::Bank> bank;
  data::Calibration calibration;
  /// What to expect of a question that nothing is known about: the spread of those that are calibrated.
  irt::ItemPosterior typical_item;
  /// One per item, by ItemIndex; typical_item for those that the calibration does not cover.
  std::vector<irt::ItemPosterior> posteriors;
};

[[nodiscard]] irt::ItemPosterior to_posterior(const data::ItemParameters& parameters);

/// Leaves the counts of evidence at zero, and says nothing of the question's key or options.
[[nodiscard]] data::ItemParameters to_parameters(const irt::ItemPosterior& posterior, const irt::Normal& population);

}  // namespace ogive::engine

#pragma once

#include <span>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/model.hpp"

namespace ogive::engine {

struct KnownItem {
  data::ItemIndex item = 0;
  irt::Item parameters;                   // Logistic metric.
  const irt::ItemModel* model = nullptr;  // These two as in irt::ItemPosterior, for part marks or wrong answers.
  std::vector<double> shape;
};

struct ParameterChanges {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;
};

/// Activates a calibration that takes these parameters as exact and keeps the active one's for other items. With
/// `anchor`, later calibrations hold them fixed. Stores nothing if the active calibration already says the same.
ParameterChanges adopt_parameters(const Exam& exam, std::span<const KnownItem> known, bool anchor);

}  // namespace ogive::engine

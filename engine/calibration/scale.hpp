#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/error.hpp"
#include "ogive/engine/calibration/evidence.hpp"
#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/linking.hpp"

// Keeps the ability scale in place from one calibration to the next.

namespace ogive::engine {

/// Whether the item keeps its imported parameters: an anchor always, any other until it has enough responses.
[[nodiscard]] bool keeps_parameters(const Evidence& evidence, std::size_t item);

/// The items that the fit holds fixed, which then set its scale; empty if there are none.
[[nodiscard]] std::vector<std::optional<irt::ItemPosterior>> fit_anchors(const Evidence& evidence);

struct ScaleDecision {
  irt::ScaleChange change;
  std::string description;  // In plain words.
  bool settled = false;     // Later calibrations should keep it.
  std::optional<std::string> warning;
  data::Remedy remedy = data::Remedy::none;  // For the warning.
};

/// How to move a fit without anchors onto the active calibration's scale, if that one is worth keeping.
[[nodiscard]] ScaleDecision link_to_previous(const Evidence& evidence, const irt::FitResult& fit, irt::Model model);

/// What the scale rests on where nothing links it to an earlier one.
[[nodiscard]] std::string describe_own_scale(const Evidence& evidence);

}  // namespace ogive::engine

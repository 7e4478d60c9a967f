#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/calibration/evidence.hpp"
#include "ogive/irt/fit/model_choice.hpp"

namespace ogive::engine {

struct JointFit {
  irt::Model model = irt::Model::two_pl;
  std::optional<irt::ModelChoice> choice;  // Where the model was chosen on held-out learners.
  irt::FitResult fit;
  // Where votes and the logs of enough learners cover the same items.
  std::optional<double> voter_offset;  // In standard deviations of the learners.
  std::optional<double> vote_worth;
  irt::FitOptions options;           // Those of the fit. They refer to the evidence, and report no progress.
  std::vector<GroupAbility> groups;  // On the fit's scale.
};

/// One posterior from the first attempts and the votes. `anchors` is empty or has one entry per item.
[[nodiscard]] JointFit fit_votes_and_logs(const Evidence& evidence,
                                          std::vector<std::optional<irt::ItemPosterior>> anchors,
                                          const CalibrateOptions& options);

/// The items on the scale where the fit's population is N(0, 1).
[[nodiscard]] std::vector<irt::ItemPosterior> on_standard_scale(const irt::FitResult& fit);

}  // namespace ogive::engine

#pragma once

#include <cstddef>
#include <vector>

#include "ogive/irt/fit/fit.hpp"

namespace ogive::irt {

/// How well one model predicted learners that its fit had not seen.
struct ModelEvidence {
  Model model = Model::two_pl;
  double log_loss = 0.0;  // Per held-out response; lower is better.
  double excess = 0.0;    // log_loss less the chosen model's.
  double excess_se = 0.0;
};

enum class ChoiceReason {
  too_few_responses,  // Nothing was compared. The 2PL's priors carry the doubt about each slope.
  predicts_best,
  no_clear_gain,  // Another model did better, but by no more than chance would explain.
};

struct ModelChoice {
  Model model = Model::two_pl;
  ChoiceReason reason = ChoiceReason::too_few_responses;
  std::vector<ModelEvidence> evidence;  // For each model that was compared.
  std::size_t held_out_learners = 0;
  std::size_t held_out_responses = 0;
};

/// Picks a model by cross-validation over whole learners, which stays fair on logs of adaptive exams. A huge log is
/// sampled. `options.model` is ignored, and the comparison always uses hierarchical priors.
[[nodiscard]] ModelChoice choose_model(const Responses& responses, const FitOptions& options = {});

}  // namespace ogive::irt

#pragma once

#include <cstdint>
#include <vector>

#include "ogive/analytics/evaluation/held_out.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/engine/files/fit_log.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct EvaluateOptions {
  std::optional<irt::Model> model;  // Empty to choose one within the training responses.
  double held_out_share = 0.2;
  std::uint64_t seed = 1;
  std::function<void(const std::string&)> progress = [](const std::string&) {};
};

struct Evaluation {
  irt::Model model = irt::Model::two_pl;
  std::optional<irt::ModelChoice> choice;
  bool converged = false;
  std::size_t training_responses = 0;
  std::size_t held_out_responses = 0;
  analytics::PredictionScores scores;
  std::vector<analytics::Baseline> baselines;
};

// Each calibrates on part of the first attempts and predicts the rest, and stores nothing. They throw data::Error when
// either part is empty.

/// Calibrates as `calibrate` does, votes included.
[[nodiscard]] Evaluation evaluate(const Exam& exam, const EvaluateOptions& options = {});

[[nodiscard]] Evaluation evaluate(const data::ResponseLog& log, const EvaluateOptions& options = {});

/// A held-out response to an item that the learner also answered in training is a second attempt, and is left out.
[[nodiscard]] Evaluation evaluate(const data::ResponseLog& training, const data::ResponseLog& held_out,
                                  const EvaluateOptions& options = {});

}  // namespace ogive::engine

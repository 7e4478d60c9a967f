#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "ogive/engine/exam/options.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

// Running many sessions through the assembler that live ones use. Nothing is stored, and with a seed the result is the
// same at any number of threads.

namespace ogive::engine {

inline constexpr int kMostSimulatedLearners = 1'000'000;

struct SimulationOptions {
  SessionOptions session;  // An adaptive exam or a mock.
  int learners = 1'000;
  /// The true parameters by ItemIndex, for standard normal learners. Without any, learners come from the calibration's
  /// population. For an item with none, each learner meets a new draw from its posterior.
  std::vector<std::optional<irt::ItemPosterior>> truth;
  bool keep_log = false;
};

/// How near the estimates came to the true abilities.
struct Accuracy {
  std::size_t learners = 0;
  double rmse = 0.0;
  double reported_se = 0.0;  // The root mean square of the standard errors, which an honest one keeps near `rmse`.
  double bias = 0.0;
  double coverage = 0.0;  // Of the 90% interval.
  double mean_length = 0.0;
};

struct AbilityBand {
  std::optional<double> from;  // Empty at the open ends.
  std::optional<double> to;
  Accuracy accuracy;
};

/// How often the decision after so many questions is that of the learner's whole test.
struct DecisionAgreement {
  std::size_t length = 0;
  double with_ability = 0.0;  // The whole test decided by its ability estimate,
  double with_marks = 0.0;    // or by its share right against the pass mark.
};

struct SimulationResult {
  std::string rule;
  Accuracy overall;
  std::vector<AbilityBand> by_ability;  // Those that have learners.
  double max_exposure = 0.0;
  std::size_t unused_items = 0;        // Of the active ones.
  double overlap = 0.0;                // The share of questions that two sessions have in common.
  std::size_t content_violations = 0;  // Sessions off the blueprint, or with a repeat, a variant or a barred item.
  double pass_fail_accuracy = 0.0;     // Estimates on the right side of the ability that passes half the time.
  std::map<data::StopReason, std::size_t> stop_reasons;
  std::vector<DecisionAgreement> agreement;  // A replay's, by length.
  irt::Responses log{0};                     // The simulated answers, with `keep_log`.
};

[[nodiscard]] SimulationResult simulate_sessions(const Exam& exam, const SimulationOptions& options);

/// Gives each learner of a real log a session made of the questions they answered, with their real answers. The
/// estimate from all their answers stands for the truth. The log's items are ItemIndex values.
[[nodiscard]] SimulationResult replay_sessions(const Exam& exam, const SessionOptions& options,
                                               const irt::Responses& log);

/// The length from which agreement stays at `share` or more.
[[nodiscard]] std::optional<std::size_t> questions_to_agree(const SimulationResult& result, double share);

}  // namespace ogive::engine

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "ogive/engine/files/marked_log.hpp"
#include "ogive/irt/fit/model_choice.hpp"

namespace ogive::engine {

struct FitLogOptions {
  std::optional<irt::Model> model;  // Empty to choose one on held-out learners.
  irt::Prior prior = irt::Prior::hierarchical;
  int max_iterations = irt::FitOptions{}.max_iterations;
  double tolerance = irt::FitOptions{}.tolerance;
  bool exact_errors = true;
  std::function<void(const std::string&)> progress;
  std::vector<irt::ItemForm> forms;  // Without them, every item is right or wrong.
};

struct LogFit {
  irt::Model model = irt::Model::two_pl;
  std::optional<irt::ModelChoice> choice;
  irt::FitResult fit;
  double seconds = 0.0;  // Choosing, estimating and standard errors.
};

/// Fits a log alone, with no votes and no database.
[[nodiscard]] LogFit fit_log(const irt::Responses& first_attempts, const FitLogOptions& options = {});

/// Each item's parameters, with the names of its scores and wrong answers.
[[nodiscard]] std::vector<data::ParameterRow> fitted_rows(std::span<const std::string> ids,
                                                          std::span<const Categories> categories,
                                                          const irt::FitResult& fit);

/// A parameter file that `import parameters`, `score` and `next` read.
[[nodiscard]] std::string parameters_csv(std::span<const data::ParameterRow> rows, const irt::FitResult& fit);

}  // namespace ogive::engine

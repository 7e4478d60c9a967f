#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <Eigen/Core>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/fit/outcome_rows.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/models/shaped_model.hpp"

namespace ogive::irt::em {

// An item's three parameters: slope, intercept and the logit of guessing.
using Vector3 = Eigen::Vector3d;
using Matrix3 = Eigen::Matrix3d;

struct ItemFacts {
  std::size_t count = 0;
  std::size_t wrong = 0;  // A part mark counts as both.
  std::size_t right = 0;
  double marks = 0.0;  // The sum of the shares of full marks.
  std::optional<ItemPosterior> anchor;
  double intercept_offset = 0.0;
  bool guesses = false;
  double guessing_logit = 0.0;  // The prior's centre before the bank's shift.
  ShapePrior shape_prior;       // Empty for an item without a shape, or for an anchor.

  [[nodiscard]] std::size_t answers() const { return count; }
  /// Without both outcomes the likelihood has no maximum.
  [[nodiscard]] bool one_sided() const { return wrong == 0 || right == 0; }
};

/// What stays the same throughout a fit.
struct Problem {
  /// Throws std::invalid_argument for options that make no sense.
  Problem(const Responses& log, const FitOptions& settings);

  [[nodiscard]] bool hierarchical() const { return options.prior == Prior::hierarchical; }
  [[nodiscard]] bool shared_slope() const { return model.slopes != SlopeRule::own; }
  [[nodiscard]] bool unit_slope() const { return model.slopes == SlopeRule::unit; }
  [[nodiscard]] bool guessing() const { return model.guessing; }
  /// Slopes show only in how one learner's answers go together.
  [[nodiscard]] bool shows_slopes() const {
    return !options.hold_slopes && (anchored || answer_pairs >= responses.size());
  }
  /// Votes already hold what their exams knew of the items, and would count twice.
  [[nodiscard]] bool learns_targeting() const { return hierarchical() && !options.extra_evidence; }

  const Responses& responses;
  const FitOptions& options;
  const NamedModel& model;
  std::vector<ItemPosterior> forms;  // Each item's model, with a shape of the right size.
  OutcomeRows rows;
  std::vector<ItemFacts> items;
  std::size_t learners = 0;      // Those with answers.
  std::size_t answer_pairs = 0;  // Ordered pairs of one learner's answers.
  bool anchored = false;         // Some anchor has answers.
};

/// Adaptive exams give hard items to strong learners, so who answered an item says how hard it is. A prior blind to
/// that would pull the whole ladder of difficulties together, and the slopes down with it. The intercept's prior mean
/// therefore includes rate * slope * the mean ability of the item's takers, with the rate learned.
struct Targeting {
  double rate = 0.0;                      // Zero when items are given out at random; about -1 in adaptive exams.
  Normal takers{.mean = 0.0, .sd = 0.0};  // How that mean ability varies over the items.
};

/// What EM moves.
struct Estimates {
  std::vector<ItemPosterior> items;  // On the standard scale. They have covariances only under hierarchical priors.
  ItemPrior prior;                   // A shared slope is its slope_mean.
  Targeting targeting;               // The prior's intercept_sd is what this leaves unexplained.
  Normal population;                 // On the anchors' scale.
  std::vector<Normal> groups;        // On the standard scale.
};

/// The spread of intercepts when nothing is known of an item's takers.
[[nodiscard]] inline double whole_intercept_sd(const Estimates& estimates) {
  return std::hypot(estimates.prior.intercept_sd,
                    estimates.targeting.rate * estimates.prior.slope_mean * estimates.targeting.takers.sd);
}

/// Throws std::invalid_argument unless `size` is the log's number of items.
void check_item_count(std::string_view name, std::size_t size, const Responses& responses);

[[nodiscard]] Estimates starting_estimates(const Problem& problem);

/// Brings every value into its range, and sets the ones that follow from others: anchors and shared slopes.
void constrain(const Problem& problem, Estimates& estimates);

/// Slope, intercept and the logit of guessing, which is 0 for an item without guessing.
[[nodiscard]] Vector3 parameters(const ItemPosterior& item);

/// The item with its slope (0), its intercept (1) or a parameter of its shape (from 3) moved.
[[nodiscard]] ItemPosterior nudged(ItemPosterior item, Eigen::Index parameter, double step);

void set_covariance(ItemPosterior& item, const Matrix3& covariance);

/// The covariance of slope and intercept once guessing is known.
[[nodiscard]] Matrix3 given_guessing(const Matrix3& covariance);

}  // namespace ogive::irt::em

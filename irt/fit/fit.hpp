#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/item_form.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt {

enum class Prior {
  hierarchical,  // Slopes, intercepts and guessing are normal around values that are learned from the bank.
  none,          // Marginal maximum likelihood; the 3PL keeps Beta(5, 17) on c.
  /// As `none`, with the Beta prior as mirt applies it: its derivative by c stands in for the one by logit c, which
  /// holds c near 0.2 about six times as firmly. For reproducing mirt's 3PL.
  mirt,
};

/// Evidence about one item from outside the log, at given parameters: the derivatives of its log-likelihood by
/// slope, intercept and guessing (c itself), in that order. All zero when there is none.
struct ItemEvidence {
  std::array<double, 3> gradient{};
  std::array<std::array<double, 3>, 3> information{};  // Positive semi-definite: use the expected information.
};

struct FitProgress {
  int iteration = 0;
  double largest_change = 0.0;  // The fit ends once this is below the tolerance.
};

/// Each per-item vector is empty or has one entry for every item. The fit works on the *standard scale*, where the
/// population is N(0, 1); the result leaves that scale only for Model::rasch and for anchors.
struct FitOptions {
  Model model = Model::two_pl;
  Prior prior = Prior::hierarchical;
  int max_iterations = 500;
  /// Converged once one EM cycle moves no parameter further than tolerance * max(1, 10 * its standard error).
  double tolerance = 1e-4;
  /// False takes the quick large-bank approximation to the standard errors even for a small bank.
  bool exact_errors = true;
  /// Called on the calling thread after each cycle. It may throw to abandon the fit.
  std::function<void(const FitProgress&)> progress;

  std::vector<std::optional<ItemPosterior>> start;
  /// Items held at these values, and returned as given. They set the scale, so the population is estimated.
  std::vector<std::optional<ItemPosterior>> anchors;
  /// Added to the prior mean of each item's intercept, on the standard scale.
  std::vector<double> intercept_offsets;
  /// The prior centre of each item's c before the bank's shift; 0.2 when empty.
  std::vector<double> guessing_means;
  /// Joins the item's M-step and its covariance. Called from several threads at once, on the standard scale. It does
  /// not move the bank's typical slope, which only responses can tell.
  std::function<ItemEvidence(std::size_t item, double slope, double intercept, double guessing)> extra_evidence;
  /// Empty, or each learner's group, numbered from 0. Each group then has a mean and a spread of its own, and it is all
  /// the learners together that have mean 0 and SD 1.
  std::vector<std::uint32_t> learner_groups;
  /// Keeps the slopes and the bank's typical guessing where they start, for a log with too few learners to decide them.
  bool hold_slopes = false;
  /// Without them, every item is right or wrong.
  std::vector<ItemForm> forms;
};

/// The normal distributions that items are drawn from, on the standard scale. The defaults are where learning starts.
struct ItemPrior {
  double slope_mean = 1.0;
  double slope_sd = 0.35;
  double intercept_mean = 0.5;  // Before an item's offset.
  double intercept_sd = 1.2;
  double guessing_shift = 0.0;  // Added to the logit of an item's guessing mean; never above 0.
  double guessing_sd = 0.35;    // Of logit c.
};

enum class FitWarningKind {
  not_converged,
  few_learners,     // Too few to stand for a population.
  empty_learners,   // Learners without answers, who are ignored.
  unlinked_groups,  // See FitResult::groups.
  unseen,
  all_right,
  all_wrong,
  negative_slope,  // Weak learners do better than strong ones: often a wrong key.
  runaway_slope,   // The likelihood has no useful maximum; the slope was held back.
};

/// The enumerator's name, such as "all_right".
[[nodiscard]] std::string_view name_of(FitWarningKind kind);

struct FitWarning {
  FitWarningKind kind = FitWarningKind::not_converged;
  std::size_t count = 0;           // Of cycles, learners, groups or items, as the kind says.
  std::vector<std::size_t> items;  // For the kinds that are about items.
};

/// Standard errors of a, b and c; zero for a parameter that the model fixes.
struct ItemErrors {
  double a = 0.0;
  double b = 0.0;
  double c = 0.0;
  std::vector<double> shape{};  // Of the steps, or of the wrong answers' intercepts and then their slopes.
};

struct FitResult {
  /// An item without evidence gets the prior. In the 3PL the covariance is the one given c: errors in c and in the
  /// other two largely cancel in the curve, so the wider one in `errors` would flatten it too much.
  std::vector<ItemPosterior> items;
  std::vector<ItemErrors> errors;
  bool exact_errors = false;  // From the whole observed information matrix.
  double loglik = 0.0;        // Marginal, of the responses alone, at the items' centres.
  int iterations = 0;
  bool converged = false;  // If false, `items` holds the last cycle's estimates.
  Normal population;
  ItemPrior prior;
  double log_slope_se = 0.0;  // Of log(prior.slope_mean): a doubt that all items share.
  /// Answered items in groups that no learner links, largest first. Empty when all are linked.
  std::vector<std::vector<std::size_t>> groups;
  std::vector<FitWarning> warnings;       // At most one of each kind.
  std::vector<Normal> group_populations;  // Of FitOptions::learner_groups, on the scale of `population`.
};

/// Fits P(right) = c + (1 - c) logistic(slope * theta + intercept) by marginal likelihood with EM (Bock & Aitkin 1981,
/// Psychometrika 46); docs/methods/fitting.md has the details. Any log, even an empty one, gives a finite result, and
/// the same one at any thread count. Throws std::invalid_argument for options that make no sense.
[[nodiscard]] FitResult fit(const Responses& responses, const FitOptions& options = {});

/// log P(all of a learner's answers) for each learner, on the items' averaged curves.
[[nodiscard]] std::vector<double> marginal_log_likelihoods(const Responses& responses,
                                                           std::span<const ItemPosterior> items,
                                                           const Normal& population = {});

}  // namespace ogive::irt

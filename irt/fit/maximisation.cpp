#include "ogive/irt/fit/maximisation.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/fit/item_terms.hpp"
#include "ogive/irt/fit/priors.hpp"

namespace ogive::irt::em {
namespace {

/// The log-likelihood of an item's prior mean, once the item itself has moved to suit it.
Quadratic profile(const ItemTerms& terms) {
  const Matrix3 information = terms.complete_information();
  const Matrix3 share = terms.prior_share(information);
  const Vector3 at_prior_mean = terms.answers.gradient + terms.extra.gradient +
                                information * (terms.at - terms.from_prior_axes(terms.prior_mean));
  return {.gradient = share * terms.gradient_on_prior_axes(at_prior_mean),
          .information = share * terms.information_on_prior_axes(information)};
}

/// The same for learning the bank's slopes, about which extra evidence has no say: a share of right votes fits any
/// slope, yet leans each item's mode a little the same way, and over a whole bank that would swamp the hyperprior.
Quadratic profile_without_extra_slope(ItemTerms terms) {
  terms.extra.gradient[0] = 0.0;
  terms.extra.information.row(0).setZero();
  terms.extra.information.col(0).setZero();
  return profile(terms);
}

void add_to(Quadratic& sum, const Quadratic& term, double factor = 1.0) {
  sum.gradient += factor * term.gradient;
  sum.information += factor * factor * term.information;
}

void add_pull(Quadratic& sum, Eigen::Index parameter, const Pull& pull, double per_unit = 1.0) {
  sum.gradient[parameter] += pull.gradient * per_unit;
  sum.information(parameter, parameter) += pull.precision * per_unit * per_unit;
}

/// Shortens a step to where the quadratic can be trusted.
Vector3 trusted(const Vector3& step, double longest_slope_step) {
  const double length =
      std::max({1.0, std::abs(step[0]) / longest_slope_step, std::abs(step[1]) / 1.5, std::abs(step[2])});
  return step / length;
}

/// Newton's step in the parameters that are `free`.
Vector3 newton_step(const Quadratic& quadratic, const std::array<bool, 3>& free, double scale) {
  const Matrix3 keep = Eigen::Vector3<bool>(free.data()).cast<double>().asDiagonal();
  const Matrix3 information = keep * quadratic.information * keep + (Matrix3::Identity() - keep);
  return trusted(information.inverse() * (keep * quadratic.gradient), 0.5 * scale);
}

/// Moves the means of the item prior and, with anchors, the population. Returns the step of the former.
Vector3 step_shared(const Problem& problem, std::span<const Quadratic> profiles, Slopes slopes, Estimates& estimates) {
  ItemPrior& prior = estimates.prior;
  Normal& population = estimates.population;
  Quadratic bank;
  Quadratic anchors;  // By (sd, mean): on the standard scale an anchor is (a * sd, intercept + a * mean).
  for (std::size_t item = 0; item < profiles.size(); ++item) {
    const auto& anchor = problem.items[item].anchor;
    add_to(anchor ? anchors : bank, profiles[item], anchor ? anchor->slope : 1.0);
  }
  const bool slope_is_sd = problem.anchored && problem.unit_slope();
  if (slope_is_sd) {
    anchors.gradient[0] += bank.gradient[0];
    anchors.information(0, 0) += bank.information(0, 0);
  }
  add_pull(bank, 0, log_scale_pull(problem, prior.slope_mean), 1.0 / prior.slope_mean);
  add_pull(bank, 1, intercept_mean_pull(prior.intercept_mean));
  add_pull(bank, 2, guessing_shift_pull(prior.guessing_shift));
  const bool learned = problem.hierarchical();
  const bool slope_moves = slopes == Slopes::free && (learned || problem.shared_slope()) && !slope_is_sd;
  Vector3 step = newton_step(
      bank, {slope_moves, learned, learned && problem.guessing() && !problem.options.hold_slopes}, prior.slope_mean);
  if (prior.guessing_shift + step[2] > 0.0) {
    // On average a bank is guessed no better than by chance. Thin logs would otherwise be explained as all guessing.
    const Vector3 to_bound{0.0, 0.0, -prior.guessing_shift};
    bank.gradient -= bank.information * to_bound;
    step = to_bound + newton_step(bank, {slope_moves, true, false}, prior.slope_mean);
  }

  if (problem.anchored) {
    add_pull(anchors, 0, log_scale_pull(problem, population.sd), 1.0 / population.sd);
    add_pull(anchors, 1, population_mean_pull(problem, population.mean));
    const Vector3 moved = newton_step(anchors, {slopes == Slopes::free, true, false}, population.sd);
    population.sd += moved[0];
    population.mean += moved[1];
    step[0] += slope_is_sd ? moved[0] : 0.0;
  }
  prior.slope_mean += step[0];
  prior.intercept_mean += step[1];
  prior.guessing_shift += step[2];
  return step;
}

/// Returns the step of the rate.
double step_targeting(const Problem& problem, std::span<const ItemTerms> terms, std::span<const Quadratic> profiles,
                      const Vector3& shared_step, Targeting& targeting) {
  Pull pull = targeting_pull(targeting.rate);
  double count = 1e-9;
  double sum = 0.0;
  double squares = 0.0;
  for (std::size_t item = 0; item < terms.size(); ++item) {
    if (problem.items[item].answers() > 0 && !problem.items[item].anchor) {
      const double lead = terms[item].takers_ability - targeting.takers.mean;
      const double effect = lead * terms[item].at[0];
      pull.gradient += effect * (profiles[item].gradient[1] - profiles[item].information.row(1).dot(shared_step));
      pull.precision += effect * effect * profiles[item].information(1, 1);
      count += 1.0;
      sum += lead;
      squares += lead * lead;
    }
  }
  const double step = std::min(pull.gradient / pull.precision, -targeting.rate);
  targeting = {.rate = targeting.rate + step,
               .takers = {.mean = targeting.takers.mean + sum / count, .sd = std::sqrt(squares / count)}};
  return step;
}

/// How far an item lies from its prior mean after a full step, given that mean's own step.
Vector3 deviation(const ItemTerms& terms, const Quadratic& profiled, const Vector3& shared_step) {
  return terms.prior_variance.cwiseProduct(profiled.gradient - profiled.information * shared_step);
}

/// What one item says about the bank's spreads: its squared deviations, and how far the data determine each of them.
struct SpreadEvidence {
  Vector3 squares = Vector3::Zero();
  Vector3 determined = Vector3::Zero();
  double slope_determined_at_best = 0.0;  // Were abilities known.
};

SpreadEvidence spread_evidence(const ItemTerms& terms, const Vector3& offset) {
  Matrix3 information = terms.observed_in_answers();
  information(1, 1) += terms.extra.information(1, 1);
  const Matrix3 share = terms.prior_share(information);
  return {.squares = offset.cwiseAbs2(),
          .determined = {1.0 - share(0, 0), 1.0 - share(1, 1), 0.0},
          .slope_determined_at_best = 1.0 - terms.prior_share(terms.answers.information)(0, 0)};
}

/// MacKay's (1992) update: variance = sum of squares / number of well-determined values.
void learn_spreads(std::span<const SpreadEvidence> evidence, ItemPrior& prior) {
  SpreadEvidence sum;
  for (const SpreadEvidence& item : evidence) {
    sum.squares += item.squares;
    sum.determined += item.determined;
    sum.slope_determined_at_best += item.slope_determined_at_best;
  }
  // With very few answers per learner the missing information is overstated, which would inflate the spread.
  sum.determined[0] = std::max(sum.determined[0], 0.5 * sum.slope_determined_at_best);
  const auto spread = [&](Eigen::Index parameter, double usual, double current) {
    const double variance = (sum.squares[parameter] + kPriorItems * usual * usual) /
                            (std::max(0.0, sum.determined[parameter]) + kPriorItems);
    return std::clamp(std::sqrt(variance), 0.5 * current, 1.5 * current);
  };
  prior.slope_sd = spread(0, ItemPrior{}.slope_sd * prior.slope_mean, prior.slope_sd);
  prior.intercept_sd = spread(1, ItemPrior{}.intercept_sd, prior.intercept_sd);
}

/// The mean and sd that the learners turned out to have, held back by whatever else ties the scale down.
Normal drift_of_scale(const Problem& problem, const Estimates& estimates, std::span<const ItemTerms> terms,
                      const LearnerSums& sums) {
  const auto learners = static_cast<double>(problem.learners);
  Quadratic drift{.gradient = {0.0, sums.ability, 0.0},
                  .information = Vector3(2.0 * learners, learners, 0.0).asDiagonal()};
  for (const ItemTerms& item : terms) {
    add_pull(drift, 1, {item.extra.gradient[1], item.extra.information(1, 1)}, item.at[0]);
  }
  if (problem.hierarchical() || problem.shared_slope()) {
    add_pull(drift, 0, log_scale_pull(problem, estimates.prior.slope_mean));
  }
  if (problem.hierarchical()) {
    add_pull(drift, 1, intercept_mean_pull(estimates.prior.intercept_mean), estimates.prior.slope_mean);
  }
  if (problem.anchored) {
    add_pull(drift, 0, log_scale_pull(problem, estimates.population.sd));
    add_pull(drift, 1, population_mean_pull(problem, estimates.population.mean), estimates.population.sd);
  }
  const double mean = std::clamp(drift.gradient[1] / drift.information(1, 1), -1.0, 1.0);
  drift.gradient[0] += sums.squared_ability - 2.0 * mean * sums.ability + learners * (mean * mean - 1.0);
  const double variance = 1.0 + 2.0 * drift.gradient[0] / drift.information(0, 0);
  return {.mean = mean, .sd = std::sqrt(std::clamp(variance, 0.5, 2.0))};
}

/// The moments of a group's posteriors. Imagined learners like everyone's keep a small group near the rest.
Normal group_population(const LearnerSums& sums) {
  constexpr double kImaginedForMean = 1.0;
  constexpr double kImaginedForSpread = 4.0;
  const double mean = sums.ability / (sums.learners + kImaginedForMean);
  const double squares = sums.squared_ability - mean * (2.0 * sums.ability - mean * sums.learners);
  return {.mean = mean, .sd = std::sqrt((squares + kImaginedForSpread) / (sums.learners + kImaginedForSpread))};
}

/// Parameter expansion (Liu, Rubin & Wu 1998): plain EM corrects the scale's origin and unit only by crawling.
void restandardise(const Problem& problem, const Normal& drift, Estimates& estimates) {
  for (ItemPosterior& item : estimates.items) {
    item.intercept += item.slope * drift.mean;
    item.slope *= drift.sd;
    if (!item.shape.empty()) {
      model_of(item).move_shape(item.shape, drift.mean, drift.sd);
    }
  }
  for (Normal& group : estimates.groups) {
    group = {.mean = (group.mean - drift.mean) / drift.sd, .sd = group.sd / drift.sd};
  }
  ItemPrior& prior = estimates.prior;
  if (problem.hierarchical()) {
    prior.intercept_mean += prior.slope_mean * drift.mean;
    prior.slope_sd *= drift.sd;
  }
  if (problem.hierarchical() || problem.shared_slope()) {
    prior.slope_mean *= drift.sd;
  }
  if (problem.anchored) {
    estimates.population.mean += estimates.population.sd * drift.mean;
    estimates.population.sd *= drift.sd;
  }
}

}  // namespace

Cycle maximise(const Problem& problem, const Estimates& current, const Expectation& expectation, Slopes slopes) {
  std::vector<ItemTerms> terms = item_terms(problem, current, expectation);
  if (slopes == Slopes::held) {
    for (ItemTerms& item : terms) {
      item.prior_mean[0] = item.at[0];
      item.prior_variance[0] = 0.0;
    }
  }
  std::vector<Quadratic> profiles(terms.size());
  for_each_item(terms.size(), [&](std::size_t item) { profiles[item] = profile_without_extra_slope(terms[item]); });

  Cycle cycle{.estimates = current, .errors = std::vector<Vector3>(terms.size())};
  const Vector3 shared_step = step_shared(problem, profiles, slopes, cycle.estimates);
  const double targeting_step = problem.learns_targeting()
                                    ? step_targeting(problem, terms, profiles, shared_step, cycle.estimates.targeting)
                                    : 0.0;

  std::vector<SpreadEvidence> spreads(terms.size());
  for_each_item(terms.size(), [&](std::size_t index) {
    const ItemTerms& own = terms[index];
    const double lead = problem.items[index].answers() > 0 ? own.takers_ability - current.targeting.takers.mean : 0.0;
    const Vector3 mean_step = shared_step + targeting_step * Vector3(0.0, lead * own.at[0], 0.0);
    const Quadratic profiled = problem.learns_targeting() ? profiles[index] : profile(own);
    const Vector3 target = own.from_prior_axes(own.prior_mean + mean_step + deviation(own, profiled, mean_step));
    const Vector3 moved = own.at + trusted(target - own.at, 0.75);
    const Matrix3 covariance = own.covariance(own.observed_information());
    ItemPosterior& item = cycle.estimates.items[index];
    item = {.slope = moved[0],
            .intercept = moved[1],
            .guessing = problem.guessing() ? logistic(moved[2]) : 0.0,
            .model = item.model,
            .shape = std::move(item.shape)};
    if (own.shape) {
      Eigen::VectorXd::Map(item.shape.data(), std::ssize(item.shape)) += own.shape->step_after(moved - own.at);
    }
    cycle.errors[index] = covariance.diagonal().cwiseMax(0.0).cwiseSqrt();
    if (problem.hierarchical()) {
      set_covariance(item, given_guessing(covariance));
      spreads[index] = spread_evidence(own, deviation(own, profiles[index], mean_step));
    }
  });

  for (std::size_t item = 0; item < terms.size(); ++item) {
    for (Eigen::Index place = 0; place < std::ssize(current.items[item].shape); ++place) {
      cycle.shape_errors.push_back(terms[item].shape ? terms[item].shape->errors[place] : 0.0);
    }
  }

  if (problem.hierarchical() && (slopes == Slopes::free || problem.options.hold_slopes)) {
    learn_spreads(spreads, cycle.estimates.prior);
    cycle.estimates.prior.slope_sd = slopes == Slopes::free ? cycle.estimates.prior.slope_sd : current.prior.slope_sd;
  }
  if (problem.learners > 0 && !expectation.is_given()) {
    for (std::size_t group = 0; group < current.groups.size(); ++group) {
      cycle.estimates.groups[group] = group_population(expectation.group(group));
    }
    const Normal drift = drift_of_scale(problem, current, terms, expectation.learners());
    restandardise(problem, {.mean = drift.mean, .sd = slopes == Slopes::free ? drift.sd : 1.0}, cycle.estimates);
  }
  for (std::size_t item = 0; item < terms.size(); ++item) {
    if (!terms[item].shape) {  // Nothing else would hold an unanswered item's shape against the drift.
      cycle.estimates.items[item].shape = problem.items[item].shape_prior.mean;
    }
  }
  constrain(problem, cycle.estimates);
  return cycle;
}

}  // namespace ogive::irt::em

#include "ogive/irt/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/roots.hpp>

#include "ogive/irt/check.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

using AbilityFunction = std::function<double(double)>;

/// One learner's answers as functions of ability.
struct Likelihood {
  std::span<const ItemPosterior> items;
  std::span<const Response> responses;

  [[nodiscard]] double log_value(double theta) const {
    double sum = 0.0;
    for (const Response response : responses) {
      const ItemPosterior& item = items[response.item()];
      sum += model_of(item).log_probability(item, theta, response.outcome());
    }
    return sum;
  }

  [[nodiscard]] double test_information(double theta) const {
    double sum = 0.0;
    for (const Response response : responses) {
      sum += information(items[response.item()], theta);
    }
    return sum;
  }

  [[nodiscard]] double steepest_slope() const {
    double steepest = 0.0;
    for (const Response response : responses) {
      steepest = std::max(steepest, std::abs(items[response.item()].slope));
    }
    return steepest;
  }

  /// Warm's J / 2I.
  [[nodiscard]] double warm_correction(double theta) const {
    double total = 0.0;
    double skew = 0.0;
    for (const Response response : responses) {
      const ItemPosterior& item = items[response.item()];
      double item_information = 0.0;
      double item_skew = 0.0;
      model_of(item).curves(item, {&theta, 1}, {.information = {&item_information, 1}, .skew = {&item_skew, 1}});
      total += item_information;
      skew += item_skew;
    }
    return total > 0.0 ? skew / (2.0 * total) : 0.0;
  }
};

Likelihood checked_likelihood(std::span<const ItemPosterior> items, std::span<const Response> responses,
                              const Normal& prior) {
  check_finite("the prior's mean", prior.mean);
  check_positive("the prior's standard deviation", prior.sd);
  for (const Response response : responses) {
    check_between("a response's item", response.item(), 0.0, static_cast<double>(items.size()) - 1.0);
  }
  return {items, responses};
}

AbilityFunction log_posterior(const Likelihood& likelihood, const Normal& prior) {
  return [likelihood, prior](double theta) { return likelihood.log_value(theta) + prior.log_kernel(theta); };
}

/// The maximum within one node of the highest of `values`. Scanning first matters: a 3PL likelihood can have two modes.
double refine_maximum(const AbilityFunction& function, const std::vector<double>& nodes, std::size_t highest) {
  const double spacing = nodes[1] - nodes[0];
  return boost::math::tools::brent_find_minima([&](double theta) { return -function(theta); }, nodes[highest] - spacing,
                                               nodes[highest] + spacing, std::numeric_limits<double>::digits / 2)
      .first;
}

std::size_t highest_node(const std::vector<double>& values) {
  return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

/// Abilities that WLE and ML search: far wider than any population.
std::vector<double> search_nodes() { return even_nodes(-20.0, 20.0, 161); }

std::optional<double> maximum_likelihood(const Likelihood& likelihood) {
  const AbilityFunction criterion = [&](double theta) { return likelihood.log_value(theta); };
  const std::vector<double> nodes = search_nodes();
  const std::vector<double> values = values_at(nodes, criterion);
  const std::size_t highest = highest_node(values);
  constexpr double kRounding = 1e-9;
  if (values[highest] <= std::max(values.front(), values.back()) + kRounding) {
    return std::nullopt;
  }
  return refine_maximum(criterion, nodes, highest);
}

/// Solves (log L)' + J / 2I = 0. Of several roots it takes the one where that function's integral is highest.
std::optional<double> weighted_likelihood(const Likelihood& likelihood) {
  const AbilityFunction equation = [&](double theta) {
    constexpr double kStep = 1e-5;
    return (likelihood.log_value(theta + kStep) - likelihood.log_value(theta - kStep)) / (2.0 * kStep) +
           likelihood.warm_correction(theta);
  };
  const std::vector<double> nodes = search_nodes();
  const std::vector<double> values = values_at(nodes, equation);
  std::optional<std::size_t> best;
  double integral = 0.0;
  double best_integral = -std::numeric_limits<double>::infinity();
  for (std::size_t node = 1; node < nodes.size(); ++node) {
    integral += values[node - 1] + values[node];
    if (values[node - 1] > 0.0 && values[node] <= 0.0 && integral > best_integral) {
      best = node;
      best_integral = integral;
    }
  }
  if (!best) {
    return std::nullopt;
  }
  std::uintmax_t steps = 50;
  const auto [low, high] = boost::math::tools::toms748_solve(
      equation, nodes[*best - 1], nodes[*best], values[*best - 1], values[*best],
      [](double left, double right) { return right - left < 1e-8; }, steps);
  return (low + high) / 2.0;
}

}  // namespace

GridDistribution ability_posterior(std::span<const ItemPosterior> items, std::span<const Response> responses,
                                   const Normal& prior) {
  const Likelihood likelihood = checked_likelihood(items, responses, prior);
  // An item's curve rises over about 1 / slope, which the spacing must resolve.
  return resolve_density(prior.mean - 8.0 * prior.sd, prior.mean + 8.0 * prior.sd,
                         {.nodes_per_unit = likelihood.steepest_slope()}, log_posterior(likelihood, prior));
}

std::optional<AbilityEstimate> estimate_ability(std::span<const ItemPosterior> items,
                                                std::span<const Response> responses, ScoringMethod method,
                                                const Normal& prior) {
  const Likelihood likelihood = checked_likelihood(items, responses, prior);
  if (method == ScoringMethod::eap || method == ScoringMethod::map) {
    const GridDistribution posterior = ability_posterior(items, responses, prior);
    if (method == ScoringMethod::eap) {
      return AbilityEstimate{.ability = posterior.mean(), .se = posterior.sd()};
    }
    const double mode =
        refine_maximum(log_posterior(likelihood, prior), posterior.nodes, highest_node(posterior.weights));
    return AbilityEstimate{.ability = mode,
                           .se = 1.0 / std::sqrt(likelihood.test_information(mode) + 1.0 / (prior.sd * prior.sd))};
  }
  const std::optional<double> ability =
      method == ScoringMethod::ml ? maximum_likelihood(likelihood) : weighted_likelihood(likelihood);
  if (!ability) {
    return std::nullopt;
  }
  return AbilityEstimate{.ability = *ability, .se = 1.0 / std::sqrt(likelihood.test_information(*ability))};
}

}  // namespace ogive::irt

// Louis's (1982) identity: the observed information is what it would be with abilities known, less the variance of each
// learner's score over their posterior.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "ogive/irt/fit/em/covariance.hpp"
#include "ogive/irt/fit/em/priors.hpp"

namespace ogive::irt::em {
namespace {

// The work grows with the cube of the first and in step with the second.
constexpr std::size_t kMostExactItems = 200;
constexpr std::size_t kMostExactAnswerPairs = 10'000'000;
constexpr std::size_t kExactBlocks = 8;

constexpr std::size_t kProbeCount = 6;

using NodeValues = std::array<double, kNodeCount>;

/// The matrix starts with the means of the prior; then come each item's `width` parameters.
struct Layout {
  std::size_t width = 2;
  bool shared_slope = false;

  [[nodiscard]] std::size_t own(std::size_t item, std::size_t parameter) const {
    return width * (item + 1) + parameter;
  }
  [[nodiscard]] std::size_t place(std::size_t item, std::size_t parameter) const {
    return shared_slope && parameter == 0 ? 0 : own(item, parameter);
  }
};

bool exact_is_affordable(const Problem& problem) {
  return problem.options.exact_errors && !problem.anchored && problem.items.size() <= kMostExactItems &&
         problem.answer_pairs <= kMostExactAnswerPairs;
}

/// The first derivatives of log P(outcome | theta), and minus the second; see differentiate_item for the letters.
Quadratic answer_derivatives(const ItemPosterior& item, double theta, bool correct) {
  const double c = item.guessing;
  const double p = logistic(std::clamp(item.slope * theta + item.intercept, -30.0, 30.0));
  const double odds_against = (1.0 - c) * (1.0 - p) / (c + (1.0 - c) * p);
  const double u = correct ? odds_against * p : -p;
  const double v = correct ? odds_against * c : -c;
  const double zz = u * (u - 1.0 + 2.0 * p);
  const double zg = correct ? v * (p + u) : 0.0;
  const double gg = v * (v - 1.0 + 2.0 * c);
  return {.gradient = {u * theta, u, v},
          .information = {{{zz * theta * theta, zz * theta, zg * theta}, {zz * theta, zz, zg}, {zg * theta, zg, gg}}}};
}

/// The posterior's orthonormal polynomials of degree 1 to 6, times its weights. A smooth function's variance is the
/// sum of its squared products with these, to a fraction of a percent.
std::array<NodeValues, kProbeCount> variance_probes(const NodePosterior& posterior) {
  std::array<NodeValues, kProbeCount> probes{};
  NodeValues previous{};
  NodeValues current{};
  current.fill(1.0);
  double previous_norm = 0.0;
  for (NodeValues& probe : probes) {
    double centre = 0.0;
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      centre += posterior.weights.at[node] * current[node] * current[node] * node_ability(node);
    }
    NodeValues next{};
    double squared_norm = 0.0;
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      next[node] = (node_ability(node) - centre) * current[node] - previous_norm * previous[node];
      squared_norm += posterior.weights.at[node] * next[node] * next[node];
    }
    if (squared_norm < 1e-4) {
      break;
    }
    previous_norm = std::sqrt(squared_norm);
    previous = current;
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      current[node] = next[node] / previous_norm;
      probe[node] = posterior.weights.at[node] * current[node];
    }
  }
  return probes;
}

/// Takes one learner's score variance from `information`. `scores` has a row for each item, outcome and parameter.
void subtract_learner(const Layout& layout, std::span<const NodeValues> scores, std::span<const Response> answers,
                      const NodePosterior& posterior, SymmetricMatrix& information) {
  const std::array<NodeValues, kProbeCount> probes = variance_probes(posterior);
  std::vector<std::array<double, kProbeCount>> products(information.size());
  std::vector<std::size_t> places;
  for (const Response answer : answers) {
    for (std::size_t parameter = 0; parameter < layout.width; ++parameter) {
      const NodeValues& score = scores[layout.width * answer.row() + parameter];
      places.push_back(layout.place(answer.item(), parameter));
      for (std::size_t degree = 0; degree < kProbeCount; ++degree) {
        products[places.back()][degree] +=
            std::transform_reduce(score.begin(), score.end(), probes[degree].begin(), 0.0);
      }
    }
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  for (std::size_t row = 0; row < places.size(); ++row) {
    const auto product = products[places[row]];
    for (std::size_t column = 0; column <= row; ++column) {
      information(places[row], places[column]) -=
          std::transform_reduce(product.begin(), product.end(), products[places[column]].begin(), 0.0);
    }
  }
}

void subtract_missing(const Layout& layout, std::span<const NodeValues> scores, const Responses& responses,
                      const Expectation& expectation, SymmetricMatrix& information) {
  std::vector blocks(responses.size() < 10'000 ? 1 : kExactBlocks, SymmetricMatrix(information.size()));
  parallel_for(blocks.size(), [&](std::size_t block) {
    for (std::size_t learner = block; learner < responses.learner_count(); learner += blocks.size()) {
      subtract_learner(layout, scores, responses.of(learner), expectation.posterior(learner), blocks[block]);
    }
  });
  for (const SymmetricMatrix& block : blocks) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        information(row, column) += block(row, column);
      }
    }
  }
}

/// Adds an item's complete information, and its prior, which ties it to the bank's means if those are `learned`.
void add_item(const Layout& layout, std::size_t item, const Matrix3& complete, const ItemTerms& terms, bool learned,
              SymmetricMatrix& information) {
  const Vector3& prior_variance = terms.prior_variance;
  const double lean = terms.tilt / prior_variance[1];
  const std::size_t slope = layout.place(item, 0);
  information(slope, slope) += terms.tilt * lean;
  information(layout.own(item, 1), slope) -= lean;
  information(std::max<std::size_t>(slope, 1), std::min<std::size_t>(slope, 1)) += lean;
  for (std::size_t row = 0; row < layout.width; ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      information(layout.place(item, row), layout.place(item, column)) += complete[row][column];
    }
    const std::size_t own = layout.own(item, row);
    if (prior_variance[row] == 0.0) {
      information(own, own) += 1.0;  // A place that nothing else touches.
      continue;
    }
    information(own, own) += 1.0 / prior_variance[row];
    if (learned) {
      information(row, row) += 1.0 / prior_variance[row];
      information(own, row) -= 1.0 / prior_variance[row];
    }
  }
}

}  // namespace

std::optional<std::vector<Matrix3>> exact_covariances(const Problem& problem, const Estimates& estimates,
                                                      const Expectation& expectation,
                                                      std::span<const ItemTerms> terms) {
  if (!exact_is_affordable(problem)) {
    return std::nullopt;
  }
  const Layout layout{.width = problem.guessing() ? 3U : 2U, .shared_slope = problem.shared_slope()};
  SymmetricMatrix information(layout.own(terms.size(), 0));
  const ItemPrior& prior = estimates.prior;
  const Vector3 hyperprior{log_scale_pull(problem, prior.slope_mean).precision / std::pow(prior.slope_mean, 2),
                           intercept_mean_pull(prior.intercept_mean).precision,
                           guessing_shift_pull(prior.guessing_shift).precision};
  for (std::size_t parameter = 0; parameter < layout.width; ++parameter) {
    information(parameter, parameter) = hyperprior[parameter];
  }

  std::vector<NodeValues> scores(2 * layout.width * terms.size());
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const ExpectedCounts counts = expectation.counts(item);
    Matrix3 complete = terms[item].extra.information;
    for (const bool correct : {false, true}) {
      for (std::size_t node = 0; node < kNodeCount; ++node) {
        const Quadratic answer = answer_derivatives(estimates.items[item], node_ability(node), correct);
        complete = plus(complete, answer.information, (correct ? counts.right : counts.wrong).at[node]);
        for (std::size_t parameter = 0; parameter < layout.width; ++parameter) {
          scores[layout.width * Response(item, correct).row() + parameter][node] = answer.gradient[parameter];
        }
      }
    }
    add_item(layout, item, complete, terms[item], problem.hierarchical(), information);
  }
  subtract_missing(layout, scores, problem.responses, expectation, information);

  const std::optional<SymmetricMatrix> whole = information.inverse();
  if (!whole) {
    return std::nullopt;
  }
  std::vector<Matrix3> result(terms.size());
  for (std::size_t item = 0; item < terms.size(); ++item) {
    for (std::size_t row = 0; row < layout.width; ++row) {
      for (std::size_t column = 0; column < layout.width; ++column) {
        result[item][row][column] = (*whole)(layout.place(item, row), layout.place(item, column));
      }
    }
  }
  return result;
}

}  // namespace ogive::irt::em

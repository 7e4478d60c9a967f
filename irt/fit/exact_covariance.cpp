// Louis's (1982) identity: the observed information is what it would be with abilities known, less the variance of each
// learner's score over their posterior.
#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "ogive/irt/fit/covariance.hpp"
#include "ogive/irt/fit/priors.hpp"

namespace ogive::irt::em {
namespace {

// The work grows with the cube of the first and in step with the second.
constexpr std::size_t kMostExactItems = 200;
constexpr std::size_t kMostExactAnswerPairs = 10'000'000;
constexpr std::size_t kExactBlocks = 8;

constexpr int kProbeCount = 6;

using Eigen::Index;
using NodeValues = Eigen::Array<double, kNodeCount, 1>;
using Probes = Eigen::Matrix<double, kNodeCount, kProbeCount>;
using Scores = Eigen::Matrix<double, kNodeCount, 3>;  // Of one item and outcome, by node and parameter.
using Information = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;  // Its lower triangle.

/// The matrix starts with the means of the prior; then come each item's `width` parameters.
struct Layout {
  Index width = 2;
  bool shared_slope = false;

  [[nodiscard]] Index own(std::size_t item, Index parameter) const {
    return width * static_cast<Index>(item + 1) + parameter;
  }
  [[nodiscard]] Index place(std::size_t item, Index parameter) const {
    return shared_slope && parameter == 0 ? 0 : own(item, parameter);
  }
};

bool exact_is_affordable(const Problem& problem) {
  return problem.options.exact_errors && !problem.anchored && problem.items.size() <= kMostExactItems &&
         problem.answer_pairs <= kMostExactAnswerPairs;
}

/// The posterior's orthonormal polynomials of degree 1 to 6, times its weights. A smooth function's variance is the
/// sum of its squared products with these, to a fraction of a percent.
Probes variance_probes(const NodePosterior& posterior) {
  const NodeValues weights = as_vector(posterior.weights).cast<double>();
  const NodeValues abilities = as_vector(kAbilities).cast<double>();
  Probes probes = Probes::Zero();
  NodeValues previous = NodeValues::Zero();
  NodeValues current = NodeValues::Ones();
  double previous_norm = 0.0;
  for (Index degree = 0; degree < kProbeCount; ++degree) {
    const double centre = (weights * current.square() * abilities).sum();
    const NodeValues next = (abilities - centre) * current - previous_norm * previous;
    const double squared_norm = (weights * next.square()).sum();
    if (squared_norm < 1e-4) {
      break;
    }
    previous_norm = std::sqrt(squared_norm);
    previous = current;
    current = next / previous_norm;
    probes.col(degree) = weights * current;
  }
  return probes;
}

/// Takes one learner's score variance from `information`. `scores` are in the order of Response::row().
void subtract_learner(const Layout& layout, std::span<const Scores> scores, std::span<const Response> answers,
                      const NodePosterior& posterior, Information& information) {
  const Probes probes = variance_probes(posterior);
  using Products = Eigen::Matrix<double, kProbeCount, Eigen::Dynamic>;
  Products products = Products::Zero(kProbeCount, information.rows());
  std::vector<Index> places;
  for (const Response answer : answers) {
    for (Index parameter = 0; parameter < layout.width; ++parameter) {
      places.push_back(layout.place(answer.item(), parameter));
      products.col(places.back()) += probes.transpose().lazyProduct(scores[answer.row()].col(parameter));
    }
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  for (std::size_t row = 0; row < places.size(); ++row) {
    const Eigen::Vector<double, kProbeCount> product = products.col(places[row]);
    for (std::size_t column = 0; column <= row; ++column) {
      information(places[row], places[column]) -= product.dot(products.col(places[column]));
    }
  }
}

void subtract_missing(const Layout& layout, std::span<const Scores> scores, const Responses& responses,
                      const Expectation& expectation, Information& information) {
  std::vector blocks(responses.size() < 10'000 ? 1 : kExactBlocks,
                     Information(Information::Zero(information.rows(), information.cols())));
  parallel_for(blocks.size(), [&](std::size_t block) {
    for (std::size_t learner = block; learner < responses.learner_count(); learner += blocks.size()) {
      subtract_learner(layout, scores, responses.of(learner), expectation.posterior(learner), blocks[block]);
    }
  });
  for (const Information& block : blocks) {
    information += block;
  }
}

/// Adds an item's complete information, and its prior, which ties it to the bank's means if those are `learned`.
void add_item(const Layout& layout, std::size_t item, const Matrix3& complete, const ItemTerms& terms, bool learned,
              Information& information) {
  const Vector3& prior_variance = terms.prior_variance;
  const double lean = terms.tilt / prior_variance[1];
  const Index slope = layout.place(item, 0);
  information(slope, slope) += terms.tilt * lean;
  information(layout.own(item, 1), slope) -= lean;
  information(std::max<Index>(slope, 1), std::min<Index>(slope, 1)) += lean;
  for (Index row = 0; row < layout.width; ++row) {
    for (Index column = 0; column <= row; ++column) {
      information(layout.place(item, row), layout.place(item, column)) += complete(row, column);
    }
    const Index own = layout.own(item, row);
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
  const Layout layout{.width = problem.guessing() ? 3 : 2, .shared_slope = problem.shared_slope()};
  const Index size = layout.own(terms.size(), 0);
  Information information = Information::Zero(size, size);
  const ItemPrior& prior = estimates.prior;
  const Vector3 hyperprior{log_scale_pull(problem, prior.slope_mean).precision / std::pow(prior.slope_mean, 2),
                           intercept_mean_pull(prior.intercept_mean).precision,
                           guessing_shift_pull(prior.guessing_shift).precision};
  information.diagonal().head(layout.width) = hyperprior.head(layout.width);

  std::vector<Scores> scores(kOutcomes * terms.size());
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const ItemPosterior& estimate = estimates.items[item];
    const ExpectedCounts counts = expectation.counts(item);
    Matrix3 complete = terms[item].extra.information;
    for (std::size_t outcome = 0; outcome < kOutcomes; ++outcome) {
      for (std::size_t node = 0; node < kNodeCount; ++node) {
        const Derivatives answer = model_of(estimate).differentiate_answer(estimate, node_ability(node), outcome);
        complete += counts.rows[outcome].at[node] * to_matrix(answer.information);
        scores[kOutcomes * item + outcome].row(static_cast<Index>(node)) = Vector3(answer.gradient.data());
      }
    }
    add_item(layout, item, complete, terms[item], problem.hierarchical(), information);
  }
  subtract_missing(layout, scores, problem.responses, expectation, information);

  const Eigen::LLT<Eigen::MatrixXd> factor(information);
  const Eigen::MatrixXd whole = factor.solve(Eigen::MatrixXd::Identity(size, size));
  if (factor.info() != Eigen::Success || !whole.allFinite()) {
    return std::nullopt;
  }
  std::vector<Matrix3> result(terms.size(), Matrix3::Zero());
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const std::array places{layout.place(item, 0), layout.place(item, 1), layout.place(item, layout.width - 1)};
    result[item].topLeftCorner(layout.width, layout.width) =
        whole(places, places).topLeftCorner(layout.width, layout.width);
  }
  return result;
}

}  // namespace ogive::irt::em

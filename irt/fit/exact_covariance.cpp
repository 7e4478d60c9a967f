// Louis's (1982) identity: the observed information is what it would be with abilities known, less the variance of each
// learner's score over their posterior.
#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "ogive/irt/fit/covariance.hpp"
#include "ogive/irt/fit/priors.hpp"
#include "ogive/irt/models/step_model.hpp"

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
using Scores = Eigen::Matrix<double, kNodeCount, Eigen::Dynamic>;  // Of one item and outcome, by node and parameter.
using Information = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;  // Its lower triangle.

/// The steps that are estimated jointly with the rest. The curves of wrong answers hardly bear on it, and stay apart.
const StepModel* joint_step_model(const ItemPosterior& item, const ItemTerms& terms) {
  return terms.shape ? dynamic_cast<const StepModel*>(item.model) : nullptr;
}

/// The matrix starts with the means of the prior; then come each item's `width` parameters, and its steps.
struct Layout {
  Index width = 2;
  bool shared_slope = false;
  std::vector<Index> starts{width};

  [[nodiscard]] Index size(std::size_t item) const { return starts[item + 1] - starts[item]; }
  [[nodiscard]] Index own(std::size_t item, Index parameter) const { return starts[item] + parameter; }
  [[nodiscard]] Index place(std::size_t item, Index parameter) const {
    return shared_slope && parameter == 0 ? 0 : own(item, parameter);
  }
  /// Among the item's first three parameters and its shape.
  [[nodiscard]] Index in_item(Index parameter) const { return parameter < width ? parameter : parameter + 3 - width; }
};

bool exact_is_affordable(const Problem& problem, const Layout& layout) {
  const auto items = static_cast<std::size_t>(layout.starts.back() / layout.width - 1);  // Or their worth in steps.
  const double growth =
      static_cast<double>(items) / static_cast<double>(std::max<std::size_t>(1, problem.items.size()));
  return problem.options.exact_errors && !problem.anchored && items <= kMostExactItems &&
         static_cast<double>(problem.answer_pairs) * growth * growth <= kMostExactAnswerPairs;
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

/// Takes one learner's score variance from `information`. `rows` are the answers as in OutcomeRows.
void subtract_learner(const Layout& layout, std::span<const Scores> scores, std::span<const Response> answers,
                      std::span<const Response> rows, const NodePosterior& posterior, Information& information) {
  const Probes probes = variance_probes(posterior);
  using Products = Eigen::Matrix<double, kProbeCount, Eigen::Dynamic>;
  Products products = Products::Zero(kProbeCount, information.rows());
  std::vector<Index> places;
  for (std::size_t answer = 0; answer < answers.size(); ++answer) {
    const std::size_t item = answers[answer].item();
    for (Index parameter = 0; parameter < layout.size(item); ++parameter) {
      places.push_back(layout.place(item, parameter));
      products.col(places.back()) +=
          probes.transpose().lazyProduct(scores[rows[answer].row()].col(layout.in_item(parameter)));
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

void subtract_missing(const Layout& layout, std::span<const Scores> scores, const Problem& problem,
                      const Expectation& expectation, Information& information) {
  const Responses& responses = problem.responses;
  std::vector blocks(responses.size() < 10'000 ? 1 : kExactBlocks,
                     Information(Information::Zero(information.rows(), information.cols())));
  parallel_for(blocks.size(), [&](std::size_t block) {
    for (std::size_t learner = block; learner < responses.learner_count(); learner += blocks.size()) {
      subtract_learner(layout, scores, responses.of(learner), problem.rows.log().of(learner),
                       expectation.posterior(learner), blocks[block]);
    }
  });
  for (const Information& block : blocks) {
    information += block;
  }
}

/// Adds an item's complete information, and its prior, which ties it to the bank's means if those are `learned`.
void add_item(const Layout& layout, std::size_t item, const Eigen::MatrixXd& complete, const ItemTerms& terms,
              bool learned, Information& information) {
  const Vector3& prior_variance = terms.prior_variance;
  const double lean = terms.tilt / prior_variance[1];
  const Index slope = layout.place(item, 0);
  information(slope, slope) += terms.tilt * lean;
  information(layout.own(item, 1), slope) -= lean;
  information(std::max<Index>(slope, 1), std::min<Index>(slope, 1)) += lean;
  for (Index row = 0; row < layout.size(item); ++row) {
    for (Index column = 0; column <= row; ++column) {
      information(layout.place(item, row), layout.place(item, column)) +=
          complete(layout.in_item(row), layout.in_item(column));
    }
  }
  for (Index row = 0; row < layout.width; ++row) {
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

/// Fills an item's scores, and returns its observed information were abilities known.
Eigen::MatrixXd score_item(const ItemPosterior& item, std::span<const NodeRow> counts, std::span<Scores> scores) {
  Matrix3 complete = Matrix3::Zero();
  for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
    scores[outcome].resize(kNodeCount, 3);
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      const Derivatives answer = model_of(item).differentiate_answer(item, node_ability(node), outcome);
      complete += counts[outcome].at[node] * to_matrix(answer.information);
      scores[outcome].row(static_cast<Index>(node)) = Vector3(answer.gradient.data());
    }
  }
  return complete;
}

/// The same with the steps. The information is the change in the gradient over a small step.
Eigen::MatrixXd score_steps(const StepModel& model, ItemPosterior item, std::span<const NodeRow> counts,
                            std::span<Scores> scores) {
  const Index size = 3 + std::ssize(item.shape);
  std::ranges::fill(scores, Scores(kNodeCount, size));
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    const Eigen::MatrixXd gradients = model.answer_gradients(item, node_ability(node));
    for (std::size_t outcome = 0; outcome < scores.size(); ++outcome) {
      scores[outcome].row(static_cast<Index>(node)) = gradients.row(static_cast<Index>(outcome));
    }
  }
  constexpr double kStep = 1e-6;
  set_covariance(item, Matrix3::Zero());
  const Eigen::VectorXd gradient = model.differentiate_whole(item, kAbilities, counts).gradient;
  Eigen::MatrixXd complete = Eigen::MatrixXd::Zero(size, size);
  for (Index parameter = 0; parameter < size; ++parameter) {
    if (parameter != 2) {
      complete.col(parameter) =
          (gradient - model.differentiate_whole(nudged(item, parameter, kStep), kAbilities, counts).gradient) / kStep;
    }
  }
  return complete;
}

}  // namespace

std::optional<std::vector<Eigen::MatrixXd>> exact_covariances(const Problem& problem, const Estimates& estimates,
                                                              const Expectation& expectation,
                                                              std::span<const ItemTerms> terms) {
  Layout layout{.width = problem.guessing() ? 3 : 2, .shared_slope = problem.shared_slope()};
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const ItemPosterior& estimate = estimates.items[item];
    layout.starts.push_back(layout.starts.back() + layout.width +
                            (joint_step_model(estimate, terms[item]) != nullptr ? std::ssize(estimate.shape) : 0));
  }
  if (!exact_is_affordable(problem, layout)) {
    return std::nullopt;
  }
  const Index size = layout.starts.back();
  Information information = Information::Zero(size, size);
  const ItemPrior& prior = estimates.prior;
  const Vector3 hyperprior{log_scale_pull(problem, prior.slope_mean).precision / std::pow(prior.slope_mean, 2),
                           intercept_mean_pull(prior.intercept_mean).precision,
                           guessing_shift_pull(prior.guessing_shift).precision};
  information.diagonal().head(layout.width) = hyperprior.head(layout.width);

  std::vector<Scores> scores(problem.rows.size());
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const ItemPosterior& estimate = estimates.items[item];
    const ExpectedCounts counts = expectation.counts(item);
    const std::span own = std::span(scores).subspan(problem.rows.first(item), problem.rows.count(item));
    const StepModel* const steps = joint_step_model(estimate, terms[item]);
    Eigen::MatrixXd complete =
        steps != nullptr ? score_steps(*steps, estimate, counts.rows(), own) : score_item(estimate, counts.rows(), own);
    complete.topLeftCorner<3, 3>() += terms[item].extra.information;
    if (steps != nullptr) {
      complete.diagonal().tail(complete.rows() - 3) += terms[item].shape->prior_precision;
    }
    add_item(layout, item, complete, terms[item], problem.hierarchical(), information);
  }
  subtract_missing(layout, scores, problem, expectation, information);

  const Eigen::LLT<Eigen::MatrixXd> factor(information);
  const Eigen::MatrixXd whole = factor.solve(Eigen::MatrixXd::Identity(size, size));
  if (factor.info() != Eigen::Success || !whole.allFinite()) {
    return std::nullopt;
  }
  std::vector<Eigen::MatrixXd> result;
  for (std::size_t item = 0; item < terms.size(); ++item) {
    const Index own = layout.size(item) + 3 - layout.width;
    Eigen::MatrixXd& covariance = result.emplace_back(Eigen::MatrixXd::Zero(own, own));
    for (Index row = 0; row < layout.size(item); ++row) {
      for (Index column = 0; column < layout.size(item); ++column) {
        covariance(layout.in_item(row), layout.in_item(column)) =
            whole(layout.place(item, row), layout.place(item, column));
      }
    }
    if (!problem.items[item].guesses) {
      covariance(2, 2) = 0.0;
    }
  }
  return result;
}

}  // namespace ogive::irt::em

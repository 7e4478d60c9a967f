// The nested logit model (Suh & Bolt 2010, Psychometrika 75): the right answer follows the logistic model, and
// P(wrong answer k) = P(wrong) softmax_k(c_k + s_k theta). The shape is every c, then every s.
#include <algorithm>
#include <cmath>

#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/models/shaped_model.hpp"

namespace ogive::irt {
namespace {

constexpr std::size_t kFirstWrongAnswer = 2;

using ByAnswer = Eigen::Array<double, Eigen::Dynamic, 1, Eigen::ColMajor, kMostWrongAnswers, 1>;
using ByNode = Eigen::Array<float, kNodeCount, 1>;
using ByNodeAndAnswer = Eigen::Array<float, kNodeCount, Eigen::Dynamic, Eigen::ColMajor, kNodeCount, kMostWrongAnswers>;

Eigen::Index answer_count(const ItemPosterior& item) { return std::ssize(item.shape) / 2; }
auto answer_intercepts(const ItemPosterior& item) { return Eigen::ArrayXd::Map(item.shape.data(), answer_count(item)); }
auto answer_slopes(const ItemPosterior& item) {
  return Eigen::ArrayXd::Map(item.shape.data() + answer_count(item), answer_count(item));
}

/// The logarithm of each answer's share of the wrong ones.
ByAnswer log_shares(const ItemPosterior& item, double theta) {
  ByAnswer weights = answer_intercepts(item) + theta * answer_slopes(item);
  weights -= weights.maxCoeff();
  return weights - std::log(weights.exp().sum());
}

/// The same at every node.
ByNodeAndAnswer log_shares(const ItemPosterior& item, const NodeRow& abilities) {
  ByNodeAndAnswer weights(kNodeCount, answer_count(item));
  ByNode highest = ByNode::Constant(-1e30F);
  for (Eigen::Index answer = 0; answer < weights.cols(); ++answer) {
    weights.col(answer) = static_cast<float>(answer_intercepts(item)[answer]) +
                          static_cast<float>(answer_slopes(item)[answer]) * ByNode::Map(abilities.at.data());
    highest = highest.max(weights.col(answer));
  }
  ByNode total = ByNode::Zero();
  for (Eigen::Index answer = 0; answer < weights.cols(); ++answer) {
    total += (weights.col(answer) - highest).max(-30.0F).exp();
  }
  const ByNode log_total = highest + total.log();
  return weights.colwise() - log_total;
}

std::array<NodeRow, 2> wrong_and_right(std::span<const NodeRow> counts) {
  std::array rows{counts[0], counts[1]};
  for (const NodeRow& answer : counts.subspan(kFirstWrongAnswer)) {
    ByNode::Map(rows[0].at.data()) += ByNode::Map(answer.at.data());
  }
  return rows;
}

class NestedModel final : public ShapedModel {
 public:
  [[nodiscard]] std::size_t outcome_count(const ItemPosterior& item) const override {
    return kFirstWrongAnswer + item.shape.size() / 2;
  }
  [[nodiscard]] std::size_t top_score(const ItemPosterior& /*item*/) const override { return 1; }

  void move_shape(std::span<double> shape, double origin, double unit) const override {
    const std::size_t answers = shape.size() / 2;
    for (std::size_t answer = 0; answer < answers; ++answer) {
      shape[answer] += origin * shape[answers + answer];
      shape[answers + answer] *= unit;
    }
  }

  [[nodiscard]] double probability(const ItemPosterior& item, double theta, std::size_t outcome) const override {
    return logistic_model.probability(item, theta, outcome) * std::exp(log_share(item, theta, outcome));
  }

  [[nodiscard]] double log_probability(const ItemPosterior& item, double theta, std::size_t outcome) const override {
    return logistic_model.log_probability(item, theta, outcome) + log_share(item, theta, outcome);
  }

  /// The wrong answers add P(wrong) times the variance of their slopes to the information.
  void curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const override {
    logistic_model.curves(item, abilities, out);
    for (std::size_t node = 0; node < abilities.size(); ++node) {
      const double wrong = logistic_model.probability(item, abilities[node], 0);
      const ByAnswer shares = log_shares(item, abilities[node]).exp();
      for (Eigen::Index answer = 0; answer < shares.size() && !out.probabilities.empty(); ++answer) {
        out.probabilities[(kFirstWrongAnswer + answer) * abilities.size() + node] = wrong * shares[answer];
      }
      const ByAnswer leads = answer_slopes(item) - (shares * answer_slopes(item)).sum();
      const double variance = (shares * leads.square()).sum();
      if (!out.information.empty()) {
        out.information[node] += wrong * variance;
      }
      if (!out.skew.empty()) {
        const double fall = item.slope * logistic(averaged_log_odds(item, abilities[node]));  // Of log P(wrong).
        out.skew[node] += wrong * ((shares * leads.cube()).sum() - 2.0 * fall * variance);
      }
    }
  }

  [[nodiscard]] double share_right(const ItemPosterior& item, const Normal& log_odds) const override {
    return logistic_model.share_right(item, log_odds);
  }
  [[nodiscard]] Share differentiate_share(const ItemPosterior& item, const Normal& population) const override {
    return logistic_model.differentiate_share(item, population);
  }

  void tabulate(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) const override {
    logistic_model.tabulate(item, abilities, rows);
    const ByNodeAndAnswer logs = log_shares(item, abilities);
    for (Eigen::Index answer = 0; answer < logs.cols(); ++answer) {
      ByNode::Map(rows[kFirstWrongAnswer + answer].at.data()) = ByNode::Map(rows[0].at.data()) + logs.col(answer);
    }
  }

  [[nodiscard]] Derivatives differentiate(const ItemPosterior& item, const NodeRow& abilities,
                                          std::span<const NodeRow> counts) const override {
    return logistic_model.differentiate(item, abilities, wrong_and_right(counts));
  }
  [[nodiscard]] Derivatives differentiate_answer(const ItemPosterior& item, double theta,
                                                 std::size_t outcome) const override {
    return logistic_model.differentiate_answer(item, theta, outcome);
  }

  /// The likelihood is a product, so nothing joins the shape to the first three parameters.
  [[nodiscard]] WholeDerivatives differentiate_whole(const ItemPosterior& item, const NodeRow& abilities,
                                                     std::span<const NodeRow> counts) const override {
    const Eigen::Index answers = answer_count(item);
    WholeDerivatives whole(3 + 2 * answers);
    const Derivatives logistic_part = differentiate(item, abilities, counts);
    for (Eigen::Index row = 0; row < 3; ++row) {
      whole.gradient[row] = logistic_part.gradient[row];
      whole.information.row(row).head<3>() = Eigen::RowVector3d(logistic_part.information[row].data());
      whole.missing.row(row).head<3>() = Eigen::RowVector3d(logistic_part.missing[row].data());
    }

    using Nodes = Eigen::Vector<double, kNodeCount>;
    using Table = Eigen::Matrix<double, kNodeCount, Eigen::Dynamic, Eigen::ColMajor, kNodeCount, kMostWrongAnswers>;
    Table shares = log_shares(item, abilities).max(-30.0F).exp().cast<double>();
    shares.array().colwise() /= Nodes(shares.rowwise().sum()).array();  // Floats leave the sums a little off 1.
    Table given(kNodeCount, answers);
    for (Eigen::Index answer = 0; answer < answers; ++answer) {
      given.col(answer) = ByNode::Map(counts[kFirstWrongAnswer + answer].at.data()).cast<double>();
    }
    const Nodes theta = ByNode::Map(abilities.at.data()).cast<double>();
    const Nodes wrong = given.rowwise().sum();
    const Table residuals = given - wrong.asDiagonal() * shares;
    whole.gradient.tail(2 * answers) << residuals.colwise().sum().transpose(), residuals.transpose() * theta;

    Nodes weights = wrong.cwiseMax(0.0);  // Narrow posteriors leave some counts negative.
    for (Eigen::Index power = 0; power <= 2; ++power, weights = weights.cwiseProduct(theta)) {
      const Table weighted = weights.asDiagonal() * shares;
      Eigen::MatrixXd block = -weighted.transpose().lazyProduct(shares);
      block.diagonal() += weighted.colwise().sum();
      const Eigen::Index row = 3 + (power > 0 ? answers : 0);
      const Eigen::Index column = 3 + (power > 1 ? answers : 0);
      whole.information.block(row, column, answers, answers) = block;
      whole.information.block(column, row, answers, answers) = block;
    }
    // A slope's score is theta times its intercept's, so its derivative by theta is about the intercept's score.
    whole.missing.bottomRightCorner(answers, answers) = whole.information.block(3, 3, answers, answers);
    return whole;
  }

  /// Abler learners favour the wrong answers that are popular, and those that are near a key of several options.
  /// docs/methods/fitting.md gives the source of the figures.
  [[nodiscard]] ShapePrior shape_prior(const ItemForm& form, std::span<const std::size_t> answers) const override {
    constexpr double kPerLogShare = 0.12;
    constexpr double kPerOptionOff = -0.16;
    constexpr double kSlopeSd = 0.35;
    constexpr double kAbilityOfWrong = -0.5;  // The mean of those who are wrong, at which the shares hold.
    const std::vector<double> shares = wrong_answer_shares(form, answers);
    ShapePrior prior{.mean = std::vector<double>(2 * shares.size()),
                     .variance = std::vector(2 * shares.size(), kSlopeSd * kSlopeSd),
                     .widest_variance = 25.0};
    for (std::size_t answer = 0; answer < shares.size(); ++answer) {
      const WrongAnswer& known = form.wrong_answers[answer];
      const double slope = kPerLogShare * std::log(shares[answer]) + kPerOptionOff * known.options_off;
      prior.mean[answer] = std::log(shares[answer]) - slope * kAbilityOfWrong;
      prior.mean[shares.size() + answer] = slope;
      prior.variance[answer] = 1.0 / (0.5 + std::min(0.3 * known.votes, 4.0));  // Voters are not quite learners.
    }
    return prior;
  }

  /// Only differences between answers have a meaning, so the intercepts sum to 0 and so do the slopes.
  [[nodiscard]] std::vector<double> reported_shape(const ItemPosterior& item) const override {
    std::vector<double> centred(item.shape.size());
    Eigen::ArrayXd::Map(centred.data(), std::ssize(centred))
        << answer_intercepts(item) - answer_intercepts(item).mean(),
        answer_slopes(item) - answer_slopes(item).mean();
    return centred;
  }

 private:
  [[nodiscard]] double log_share(const ItemPosterior& item, double theta, std::size_t outcome) const {
    return outcome < kFirstWrongAnswer || outcome >= outcome_count(item)
               ? 0.0
               : log_shares(item, theta)[static_cast<Eigen::Index>(outcome - kFirstWrongAnswer)];
  }
};

constinit const NestedModel kNestedModel;

}  // namespace

constinit const ItemModel& nested_model = kNestedModel;

}  // namespace ogive::irt

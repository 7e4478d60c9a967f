#include "ogive/irt/models/step_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ogive::irt {
namespace {

using Eigen::Index;

Normal log_odds_at(const ItemPosterior& item, double theta) {
  return {.mean = item.slope * theta + item.intercept, .sd = std::sqrt(log_odds_variance(item, theta))};
}

Index score_at(const ItemPosterior& item, std::size_t outcome) {
  return static_cast<Index>(score_of_outcome(outcome, item.shape.size() + 1));
}

/// In estimation, uncertain log-odds are stood in for by two points, one standard deviation each way.
std::span<const double> estimation_points(const ItemPosterior& item) {
  static constexpr std::array kPoints{0.0, -1.0, 1.0};
  return item.intercept_variance > 0.0 ? std::span<const double>(kPoints).last(2)
                                       : std::span<const double>(kPoints).first(1);
}

Derivatives first_three(const Eigen::VectorXd& gradient, const Eigen::MatrixXd& information,
                        const Eigen::MatrixXd& missing) {
  Derivatives derivatives;
  for (Index row = 0; row < 2; ++row) {
    derivatives.gradient[row] = gradient[row];
    for (Index column = 0; column < 2; ++column) {
      derivatives.information[row][column] = information(row, column);
      derivatives.missing[row][column] = missing(row, column);
    }
  }
  return derivatives;
}

}  // namespace

StepModel::ByScore StepModel::averaged_chances(std::span<const double> shape, const Normal& log_odds) const {
  const auto at = [&](double z) -> ByScore { return log_chances(shape, log_odds.mean + log_odds.sd * z).exp(); };
  if (log_odds.sd == 0.0) {
    return at(0.0);
  }
  // A score's curve is about 2 / sqrt(K) wide, which the nodes must resolve.
  const double fineness = std::abs(log_odds.sd) * std::sqrt(static_cast<double>(shape.size() + 1));
  if (fineness < 0.3) {
    return (at(-std::numbers::sqrt3) + 4.0 * at(0.0) + at(std::numbers::sqrt3)) / 6.0;
  }
  constexpr double kReach = 5.0;
  const int each_way = static_cast<int>(std::min(5.0 + 5.0 * fineness, 60.0));
  ByScore sum = at(0.0);
  for (int node = 1; node <= each_way; ++node) {
    const double z = kReach * node / each_way;
    sum += std::exp(-0.5 * z * z) * (at(z) + at(-z));
  }
  return sum / sum.sum();
}

StepModel::ByScore StepModel::averaged_chances(const ItemPosterior& item, double theta) const {
  return averaged_chances(item.shape, log_odds_at(item, theta));
}

double StepModel::probability(const ItemPosterior& item, double theta, std::size_t outcome) const {
  return averaged_chances(item, theta)[score_at(item, outcome)];
}

double StepModel::log_probability(const ItemPosterior& item, double theta, std::size_t outcome) const {
  const Normal log_odds = log_odds_at(item, theta);
  const double averaged = log_odds.sd > 0.0 ? probability(item, theta, outcome) : 0.0;
  return averaged > 1e-290 ? std::log(averaged) : log_chances(item.shape, log_odds.mean)[score_at(item, outcome)];
}

void StepModel::curves(const ItemPosterior& item, std::span<const double> abilities, const CurveValues& out) const {
  for (std::size_t node = 0; node < abilities.size(); ++node) {
    const Normal log_odds = log_odds_at(item, abilities[node]);
    const ByScore chances = averaged_chances(item.shape, log_odds);
    for (std::size_t outcome = 0; outcome < outcome_count(item) && !out.probabilities.empty(); ++outcome) {
      out.probabilities[outcome * abilities.size() + node] = chances[score_at(item, outcome)];
    }
    if (out.information.empty() && out.doubt.empty()) {
      continue;
    }
    constexpr double kStep = 1e-4;
    const ByScore above = averaged_chances(item.shape, {log_odds.mean + kStep, log_odds.sd});
    const ByScore below = averaged_chances(item.shape, {log_odds.mean - kStep, log_odds.sd});
    const ByScore rise = (above - below) / (2.0 * kStep);
    const ByScore relative_rise = rise / chances.max(1e-300);
    if (!out.information.empty()) {
      out.information[node] = item.slope * item.slope * (rise * relative_rise).sum();
    }
    if (!out.skew.empty()) {
      out.skew[node] =
          std::pow(item.slope, 3) * ((above - 2.0 * chances + below) * relative_rise).sum() / (kStep * kStep);
    }
    if (!out.doubt.empty()) {
      out.doubt[node] = std::pow(log_odds.sd * (rise * ByScore::LinSpaced(rise.size(), 0.0, 1.0)).sum(), 2);
    }
  }
}

double StepModel::share_right(const ItemPosterior& item, const Normal& log_odds) const {
  const ByScore chances = averaged_chances(item.shape, log_odds);
  return (chances * ByScore::LinSpaced(chances.size(), 0.0, 1.0)).sum();
}

Share StepModel::differentiate_share(const ItemPosterior& item, const Normal& population) const {
  constexpr double kStep = 1e-5;
  const auto share = [&](double slope, double intercept) {
    return share_right(item, {slope * population.mean + intercept, slope * population.sd});
  };
  const double value = share(item.slope, item.intercept);
  return {.value = value,
          .gradient = {(share(item.slope + kStep, item.intercept) - value) / kStep,
                       (share(item.slope, item.intercept + kStep) - value) / kStep, 0.0}};
}

void StepModel::tabulate(const ItemPosterior& item, const NodeRow& abilities, std::span<NodeRow> rows) const {
  const std::span<const double> points = estimation_points(item);
  for (std::size_t node = 0; node < kNodeCount; ++node) {
    const Normal log_odds = log_odds_at(item, abilities.at[node]);
    ByScore sum = ByScore::Zero(std::ssize(rows));
    for (const double point : points) {
      sum += log_chances(item.shape, log_odds.mean + point * log_odds.sd) / static_cast<double>(points.size());
    }
    for (std::size_t outcome = 0; outcome < rows.size(); ++outcome) {
      rows[outcome].at[node] = static_cast<float>(sum[score_at(item, outcome)]);
    }
  }
}

Eigen::MatrixXd StepModel::answer_gradients(const ItemPosterior& item, double theta) const {
  const double z = log_odds_at(item, theta).mean;
  const Index own = std::ssize(item.shape);
  Eigen::MatrixXd by_score(own + 2, own + 1);
  gradients(item.shape, z, log_chances(item.shape, z).exp(), by_score);
  Eigen::MatrixXd result(own + 2, own + 3);
  for (Index outcome = 0; outcome < result.rows(); ++outcome) {
    const auto row = by_score.row(score_at(item, static_cast<std::size_t>(outcome)));
    result.row(outcome) << theta * row[0], row[0], 0.0, row.tail(own);
  }
  return result;
}

WholeDerivatives StepModel::differentiate_whole(const ItemPosterior& item, const NodeRow& abilities,
                                                std::span<const NodeRow> counts) const {
  constexpr auto kNodes = static_cast<Index>(kNodeCount);
  const Index own = std::ssize(item.shape);
  const Index scores = own + 2;
  const std::span<const double> points = estimation_points(item);
  WholeDerivatives whole(own + 3);
  // These have a row for each node and score, so that each sum is one matrix product.
  Eigen::MatrixXd by_row(kNodes * scores, own + 3);
  Eigen::VectorXd observed(by_row.rows());
  Eigen::VectorXd expected(by_row.rows());
  for (const double point : points) {
    for (Index node = 0; node < kNodes; ++node) {
      const Normal log_odds = log_odds_at(item, abilities.at[node]);
      const double z = log_odds.mean + point * log_odds.sd;
      const ByScore chances = log_chances(item.shape, z).exp();
      auto rows = by_row.middleRows(node * scores, scores);
      gradients(item.shape, z, chances, rows.rightCols(own + 1));
      rows.col(1) = rows.col(2);
      rows.col(0) = abilities.at[node] * rows.col(2);
      rows.col(2).setZero();
      for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
        observed[node * scores + score_at(item, outcome)] =
            counts[outcome].at[node] / static_cast<double>(points.size());
      }
      expected.segment(node * scores, scores) = observed.segment(node * scores, scores).sum() * chances;
    }
    whole.gradient += by_row.transpose() * observed;
    whole.information += by_row.transpose() * expected.asDiagonal() * by_row;
    const Index inner = (kNodes - 2) * scores;
    const Eigen::MatrixXd by_ability =
        (by_row.bottomRows(inner) - by_row.topRows(inner)) / (abilities.at[2] - abilities.at[0]);
    whole.missing += by_ability.transpose() * observed.segment(scores, inner).asDiagonal() * by_ability;
  }
  return whole;
}

Derivatives StepModel::differentiate(const ItemPosterior& item, const NodeRow& abilities,
                                     std::span<const NodeRow> counts) const {
  const WholeDerivatives whole = differentiate_whole(item, abilities, counts);
  return first_three(whole.gradient, whole.information, whole.missing);
}

Derivatives StepModel::differentiate_answer(const ItemPosterior& item, double theta, std::size_t outcome) const {
  constexpr double kStep = 1e-5;
  const auto by_log_odds = [&](double shift) {
    ItemPosterior moved = item;
    moved.intercept += shift;
    return answer_gradients(moved, theta)(static_cast<Index>(outcome), 1);
  };
  const Eigen::Vector2d direction{theta, 1.0};
  const double bend = (by_log_odds(-kStep) - by_log_odds(kStep)) / (2.0 * kStep);
  return first_three(by_log_odds(0.0) * direction, bend * direction * direction.transpose(), Eigen::Matrix2d::Zero());
}

}  // namespace ogive::irt

#include "ogive/analytics/learning/rate_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include <Eigen/Cholesky>

#include "ogive/irt/parallel.hpp"

namespace ogive::analytics {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t kScoringTasks = 16;

/// The free rates and then the tilt, as one vector.
class RateProblem {
 public:
  RateProblem(const ExamModel& model, Learners learners, RateFit start, const RateSearch& search)
      : model_(model), learners_(learners), start_(std::move(start)), tilt_(search.tilt) {
    LearnerRates usual;
    const std::vector<Rate> defaults = each_rate(usual);
    const std::vector<Rate> rates = each_rate(start_.rates);
    for (std::size_t number = 0; number < rates.size(); ++number) {
      if (const Rate& rate = rates[number]; rate.prior_sd > 0.0 && (rate.needs & ~search.shown) == 0) {
        free_.push_back(number);
        unknowns_.push_back({std::clamp(*rate.value, rate.low, rate.high), *defaults[number].value,
                             1.0 / (rate.prior_sd * rate.prior_sd), rate.low, rate.high});
      }
    }
    if (!tilt_.steps.empty()) {
      unknowns_.push_back(
          {.mean = tilt_.pull / tilt_.precision, .precision = tilt_.precision, .low = -3.0, .high = 3.0});
    }
  }

  [[nodiscard]] VectorXd start() const { return column(&Unknown::start); }
  [[nodiscard]] VectorXd within_bounds(const VectorXd& values) const {
    return values.cwiseMax(column(&Unknown::low)).cwiseMin(column(&Unknown::high));
  }

  /// With its score.
  [[nodiscard]] RateFit scored(const VectorXd& values) const {
    RateFit fit{.rates = rates_at(values), .items = items_at(values)};
    std::array<double, kScoringTasks> sums{};
    for_each_learner([&](std::size_t task, const CountedAnswers& counted) {
      double sum = 0.0;
      follow(model_, fit.rates, fit.items, counted, [&](irt::Response answer, const Reading& reading) {
        sum += std::log(answer.correct() ? reading.chance_right : 1.0 - reading.chance_right);
      });
      sums.at(task) += sum;
    });
    const double tilt = tilt_of(values);
    fit.score = std::accumulate(sums.begin(), sums.end(), tilt * (tilt_.pull - 0.5 * tilt_.precision * tilt));
    return fit;
  }

  [[nodiscard]] double log_prior_of_rates(const VectorXd& values) const {
    const VectorXd squares = (values - column(&Unknown::mean)).cwiseAbs2().cwiseProduct(column(&Unknown::precision));
    return -0.5 * squares.head(std::ssize(free_)).sum();
  }

  struct Step {
    VectorXd change;
    double level_doubt = 0.0;  // Where it starts.
  };

  /// A value that the step would take past its bound stops there, and the others make up for it.
  [[nodiscard]] Step scoring_step(const VectorXd& values) const {
    auto [gradient, information, level_slopes] = derivatives(values);
    gradient += (column(&Unknown::mean) - values).cwiseProduct(column(&Unknown::precision));
    information.diagonal() += column(&Unknown::precision);
    const double level_doubt = std::sqrt(level_slopes.dot(information.ldlt().solve(level_slopes)));
    VectorXd step;
    for (Index round = 0; round <= values.size(); ++round) {
      step = information.ldlt().solve(gradient);
      const VectorXd allowed = within_bounds(values + step) - values;
      Index worst = 0;
      if ((step - allowed).cwiseAbs().cwiseProduct(information.diagonal().cwiseSqrt()).maxCoeff(&worst) < 1e-6) {
        break;
      }
      gradient -= allowed[worst] * information.col(worst);
      information.row(worst).setZero();
      information.col(worst).setZero();
      information(worst, worst) = 1.0;
      gradient[worst] = allowed[worst];
    }
    return {step, level_doubt};
  }

 private:
  struct Unknown {
    double start = 0.0;
    double mean = 0.0;  // Of its prior.
    double precision = 1.0;
    double low = 0.0;
    double high = 0.0;
  };
  struct Derivatives {
    VectorXd gradient;
    MatrixXd information;
    VectorXd level_slopes;  // Of the learners' mean level after their last answer.
  };

  [[nodiscard]] VectorXd column(double Unknown::*member) const {
    VectorXd values(unknowns_.size());
    std::ranges::transform(unknowns_, values.begin(), member);
    return values;
  }

  [[nodiscard]] double tilt_of(const VectorXd& values) const {
    return tilt_.steps.empty() ? 0.0 : values[values.size() - 1];
  }

  [[nodiscard]] LearnerRates rates_at(const VectorXd& values) const {
    LearnerRates rates = start_.rates;
    const std::vector<Rate> all = each_rate(rates);
    for (Index place = 0; const std::size_t number : free_) {
      *all[number].value = values[place++];
    }
    return rates;
  }

  [[nodiscard]] std::vector<irt::ItemPosterior> items_at(const VectorXd& values) const {
    std::vector<irt::ItemPosterior> items = start_.items;
    for (std::size_t item = 0; item < tilt_.steps.size(); ++item) {
      items[item].intercept += tilt_of(values) * tilt_.steps[item];
    }
    return items;
  }

  template <typename Visit>
  void for_each_learner(const Visit& visit) const {
    irt::parallel_for(kScoringTasks, [&](std::size_t task) {
      for (std::size_t learner = task; learner < learners_.size(); learner += kScoringTasks) {
        visit(task, *learners_[learner]);
      }
    });
  }

  /// Of the log-likelihood, by finite differences of each answer's chance p: the information is the sum of
  /// dp dp' / (p (1 - p)).
  [[nodiscard]] Derivatives derivatives(const VectorXd& values) const {
    constexpr double kNudge = 1e-4;
    const Index count = values.size();
    const std::vector<irt::ItemPosterior> items = items_at(values);
    const std::vector<irt::ItemPosterior> tilted = items_at(values.array() + kNudge);
    std::vector<LearnerRates> rates;
    for (Index nudged = 0; nudged <= count; ++nudged) {
      rates.push_back(rates_at(values + kNudge * VectorXd::Unit(count + 1, nudged).head(count)));
    }
    std::vector<Derivatives> sums(kScoringTasks,
                                  {VectorXd::Zero(count), MatrixXd::Zero(count, count), VectorXd::Zero(count)});
    for_each_learner([&](std::size_t task, const CountedAnswers& counted) {
      MatrixXd chances(counted.answers.size(), count + 1);
      VectorXd marks(counted.answers.size());
      VectorXd levels(count + 1);
      for (Index nudged = 0; nudged <= count; ++nudged) {
        const bool tilts = nudged < count && nudged == std::ssize(free_);
        Index row = 0;
        const LevelFilter filter = follow(model_, rates[static_cast<std::size_t>(nudged)], tilts ? tilted : items,
                                          counted, [&](irt::Response answer, const Reading& reading) {
                                            marks[row] = answer.correct() ? 1.0 : 0.0;
                                            chances(row++, nudged) = reading.chance_right;
                                          });
        levels[nudged] = filter.levels().overall(model_.design().domains).mean;
      }
      const VectorXd chance = chances.col(count);
      const VectorXd scale = (chance.array() * (1.0 - chance.array())).rsqrt();
      const MatrixXd slopes = scale.asDiagonal() * (chances.leftCols(count).colwise() - chance) / kNudge;
      sums[task].gradient += slopes.transpose() * scale.cwiseProduct(marks - chance);
      sums[task].information += slopes.transpose() * slopes;
      sums[task].level_slopes.array() +=
          (levels.head(count).array() - levels[count]) / (kNudge * static_cast<double>(learners_.size()));
    });
    for (const Derivatives& sum : std::span(sums).subspan(1)) {
      sums.front().gradient += sum.gradient;
      sums.front().information += sum.information;
      sums.front().level_slopes += sum.level_slopes;
    }
    return sums.front();
  }

  const ExamModel& model_;
  Learners learners_;
  RateFit start_;
  const Tilt& tilt_;
  std::vector<std::size_t> free_;  // Places in each_rate.
  std::vector<Unknown> unknowns_;
};

}  // namespace

RateFit fit_rates(const ExamModel& model, Learners learners, RateFit start, const RateSearch& search) {
  constexpr double kWorthAStep = 0.3;  // In log posterior: under one standard error in all.
  constexpr int kMostHalvings = 5;
  const RateProblem problem(model, learners, std::move(start), search);
  VectorXd values = problem.start();
  RateFit best = problem.scored(values);
  double gain = kWorthAStep;
  double level_doubt = 0.0;
  for (int steps = 0; steps < search.most_steps && gain >= kWorthAStep && values.size() > 0; ++steps) {
    auto [step, doubt] = problem.scoring_step(values);
    level_doubt = doubt;
    gain = 0.0;
    for (int halvings = 0; halvings < kMostHalvings && gain == 0.0; ++halvings, step /= 2.0) {
      const VectorXd next = problem.within_bounds(values + step);
      RateFit trial = problem.scored(next);
      const double change =
          trial.score + problem.log_prior_of_rates(next) - best.score - problem.log_prior_of_rates(values);
      if (change > 0.0) {
        gain = change;
        values = next;
        best = std::move(trial);
      }
    }
  }
  best.rates.level_doubt = (search.shown & kStudyShown) != 0 ? level_doubt : 0.0;
  return best;
}

}  // namespace ogive::analytics

#include "ogive/analytics/readiness/learn_variation.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <boost/math/tools/minima.hpp>

#include "ogive/analytics/readiness/topics.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::analytics {
namespace {

/// One member of a LevelVariation, with the interval to search and its prior's SD.
struct Unknown {
  double LevelVariation::*member;
  double low;
  double high;
  double prior_sd;
};

// The rates have floors: any one learner can change, even if those in the logs did not.
constexpr Unknown kDomainSd{&LevelVariation::domain_sd, 0.05, 1.0, 0.15};
constexpr Unknown kSittingGain{&LevelVariation::sitting_gain, -0.1, 0.5, 0.05};
constexpr Unknown kSittingSd{&LevelVariation::sitting_sd, 0.08, 0.8, 0.1};
constexpr Unknown kMonthlySd{&LevelVariation::monthly_sd, 0.08, 0.8, 0.1};

double total_log_evidence(const ExamModel& model, std::span<const CountedAnswers> learners,
                          const LevelVariation& variation) {
  constexpr std::size_t kTasks = 16;
  std::array<double, kTasks> sums{};
  irt::parallel_for(kTasks, [&](std::size_t task) {
    double sum = 0.0;
    for (std::size_t learner = task; learner < learners.size(); learner += kTasks) {
      LevelFilter levels(model, model.central_curves(), variation);
      learners[learner].for_each_sitting(
          [&](const Sitting& sitting, auto answers) { levels.absorb(sitting, answers); });
      sum += levels.log_evidence();
    }
    sums.at(task) = sum;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void maximise_over(const Unknown& unknown, const ExamModel& model, std::span<const CountedAnswers> learners,
                   LevelVariation& variation) {
  constexpr int kBits = 6;
  const auto cost = [&](double value) {
    LevelVariation trial = variation;
    trial.*unknown.member = value;
    const double z = (value - LevelVariation{}.*unknown.member) / unknown.prior_sd;
    return 0.5 * z * z - total_log_evidence(model, learners, trial);
  };
  std::uintmax_t steps = 10;
  variation.*unknown.member =
      boost::math::tools::brent_find_minima(cost, unknown.low, unknown.high, kBits, steps).first;
}

}  // namespace

void learn_variation(const ExamModel& model, std::span<const CountedAnswers> learners,
                     data::CalibrationSummary& summary) {
  const auto spans_domains = [&](const CountedAnswers& counted) {
    return std::ranges::any_of(counted.answers, [&](irt::Response answer) {
      return model.domain_of(answer.item()) != model.domain_of(counted.answers.front().item());
    });
  };
  const auto returned = [](const CountedAnswers& counted) { return counted.sittings.size() > 1; };
  const auto spans_days = [&](const CountedAnswers& counted) {
    constexpr std::int64_t kDay = std::int64_t{24} * 3600;
    return returned(counted) && counted.sittings.front().time && counted.sittings.back().time &&
           *counted.sittings.back().time - *counted.sittings.front().time >= kDay;
  };
  const bool domains = std::ranges::any_of(learners, spans_domains);
  const bool sittings = std::ranges::any_of(learners, returned);
  const bool days = std::ranges::any_of(learners, spans_days);

  LevelVariation variation;
  const auto learn = [&](const Unknown& unknown, bool shown) -> std::optional<double> {
    if (!shown) {
      return std::nullopt;
    }
    maximise_over(unknown, model, learners, variation);
    return variation.*unknown.member;
  };

  for (int round = 0; round < (sittings ? 2 : 1); ++round) {
    summary.sitting_gain = learn(kSittingGain, sittings);
    summary.sitting_sd = learn(kSittingSd, sittings);
    summary.monthly_sd = learn(kMonthlySd, days);
    summary.domain_sd = learn(kDomainSd, domains);
  }
  if (!model.design().topics.empty()) {
    summary.topic_sd = learn_topic_sd(model, learners, variation);
  }
}

}  // namespace ogive::analytics

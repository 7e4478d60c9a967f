#include "ogive/analytics/readiness/topics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "ogive/analytics/readiness/belief.hpp"

namespace ogive::analytics {
namespace {

/// Sums over residuals, or over pairs of them.
struct ResidualSum {
  double score = 0.0;
  double information = 0.0;

  void add(double more_score, double more_information) {
    score += more_score;
    information += more_information;
  }
};

/// How much better an answer was than the level in its domain at the end of its sitting would suggest.
struct Residual {
  std::uint32_t item = 0;
  double score = 0.0;  // The slope of its log-likelihood at that level.
  double information = 0.0;
};

/// One per answer. `belief` is a new Belief or LevelFilter.
template <typename Levels>
std::vector<Residual> residuals_of(const ExamModel& model, const CountedAnswers& counted, Levels belief) {
  constexpr double kStep = 0.25;
  std::vector<Residual> residuals;
  residuals.reserve(counted.answers.size());
  counted.for_each_sitting([&](const Sitting& sitting, std::span<const irt::Response> answers) {
    belief.absorb(sitting, answers);
    for (const irt::Response answer : answers) {
      const double level = belief.level(model.domain_of(answer.item())).mean;
      const auto score_of = [&](bool correct) {
        const irt::Curve& curve =
            model.central_curves().table.log_probability(irt::Response(answer.item(), correct).row());
        return (curve.at(level + kStep) - curve.at(level - kStep)) / (2.0 * kStep);
      };
      const double if_right = score_of(true);
      const double if_wrong = score_of(false);
      // The information is P' / P times P' / (1 - P).
      residuals.push_back({.item = answer.item(),
                           .score = answer.correct() ? if_right : if_wrong,
                           .information = std::abs(if_right * if_wrong)});
    }
  });
  return residuals;
}

}  // namespace

std::vector<TopicEstimate> estimate_topics(const ExamModel& model, const CountedAnswers& counted) {
  const ExamDesign& design = model.design();
  const double topic_sd = design.variation.topic_sd;
  std::vector<TopicEstimate> estimates(design.topics.size());
  if (estimates.empty()) {
    return estimates;
  }
  std::vector<ResidualSum> sums(design.topics.size());
  for (const Residual& residual : residuals_of(model, counted, Belief(model))) {
    for (const std::uint32_t topic : design.items[residual.item].topics) {
      ++estimates[topic].answers;
      sums[topic].add(residual.score, residual.information);
    }
  }
  for (std::size_t topic = 0; topic < sums.size(); ++topic) {
    const double variance = topic_sd * topic_sd / (1.0 + sums[topic].information * topic_sd * topic_sd);
    estimates[topic].offset = {.mean = variance * sums[topic].score, .sd = std::sqrt(variance)};
  }
  return estimates;
}

std::optional<double> learn_topic_sd(const ExamModel& model, std::span<const CountedAnswers> learners,
                                     const LevelVariation& variation) {
  ResidualSum same_topic;
  ResidualSum other_topic;
  for (const CountedAnswers& counted : learners) {
    std::map<std::uint32_t, ResidualSum> by_domain;
    std::map<std::pair<std::uint32_t, std::uint32_t>, ResidualSum> by_topic;

    for (const Residual& residual :
         residuals_of(model, counted, LevelFilter(model, model.central_curves(), variation))) {
      const ExamItem& item = model.design().items[residual.item];
      if (!item.topics.empty()) {
        // Pairs this residual with each earlier one.
        ResidualSum& domain = by_domain[item.domain];
        ResidualSum& topic = by_topic[{item.domain, item.topics.front()}];
        same_topic.add(residual.score * topic.score, residual.information * topic.information);
        other_topic.add(residual.score * (domain.score - topic.score),
                        residual.information * (domain.information - topic.information));
        domain.add(residual.score, residual.information);
        topic.add(residual.score, residual.information);
      }
    }
  }
  if (same_topic.information <= 0.0 || other_topic.information <= 0.0) {
    return std::nullopt;
  }
  constexpr double kPriorPrecision = 50.0;
  const double variance = same_topic.score / same_topic.information - other_topic.score / other_topic.information;
  const double precision = 1.0 / (1.0 / same_topic.information + 1.0 / other_topic.information);
  const double shrunk = (precision * variance + kPriorPrecision * variation.topic_sd * variation.topic_sd) /
                        (precision + kPriorPrecision);
  return std::sqrt(std::clamp(shrunk, 0.01, 1.0));
}

}  // namespace ogive::analytics

#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::analytics {

/// Items are dealt in turn to the domains, and perhaps to three topics in each.
inline ExamDesign random_exam_design(const std::vector<double>& weights, std::size_t items, irt::Random& random,
                                     bool topics = false) {
  ExamDesign design;
  for (const double weight : weights) {
    design.domains.push_back({.name = "domain " + std::to_string(design.domains.size()), .weight = weight});
  }
  for (std::size_t topic = 0; topics && topic < 3 * weights.size(); ++topic) {
    design.topics.push_back("topic " + std::to_string(topic));
  }
  for (std::size_t item = 0; item < items; ++item) {
    design.items.push_back(
        {.posterior = irt::known({.a = std::exp(random.normal(0.2, 0.3)), .b = random.normal(-0.6, 1.0), .c = 0.2}),
         .domain = static_cast<std::uint32_t>(item % weights.size())});
    if (topics) {
      design.items.back().topics = {static_cast<std::uint32_t>(item % design.topics.size())};
    }
  }
  return design;
}

/// A learner whose levels vary as `rates` says.
class VaryingLearner {
 public:
  VaryingLearner(const ExamDesign& design, const LearnerRates& rates, irt::Random& random)
      : design_(&design), random_(&random) {
    double shared = 1.0;
    for (const ExamDomain& domain : design.domains) {
      shared -= std::pow(domain.weight * rates.domain_sd, 2);
      domain_offsets.push_back(random.normal(0.0, rates.domain_sd));
    }
    level = random.normal(0.0, std::sqrt(shared));
    for (std::size_t topic = 0; topic < design.topics.size(); ++topic) {
      topic_offsets.push_back(random.normal(0.0, rates.topic_sd));
    }
  }

  bool answers_right(std::size_t index) {
    const ExamItem& item = design_->items[index];
    return random_->chance(irt::probability(
        item.posterior,
        level + domain_offsets[item.domain] + (item.topics.empty() ? 0.0 : topic_offsets[item.topics.front()])));
  }

  void sit(std::size_t answers) {
    for (std::size_t count = 0; count < answers; ++count) {
      const std::size_t item = random_->below(design_->items.size());
      counted.answers.emplace_back(item, answers_right(item));
    }
    counted.sittings.push_back({.answers = answers});
  }

  /// The number right on an exam drawn by the domains' weights.
  int take_exam() {
    const std::size_t domains = design_->domains.size();
    int right = 0;
    for (std::size_t domain = 0; domain < domains; ++domain) {
      for (long left = std::lround(design_->domains[domain].weight * design_->rule.questions); left > 0; --left) {
        right += answers_right(domain + domains * random_->below(design_->items.size() / domains)) ? 1 : 0;
      }
    }
    return right;
  }

  double level = 0.0;
  std::vector<double> domain_offsets;
  std::vector<double> topic_offsets;
  CountedAnswers counted;

 private:
  const ExamDesign* design_;
  irt::Random* random_;
};

inline Forecast forecast_after(const ExamModel& model, const CountedAnswers& counted,
                               std::optional<std::int64_t> now = {}) {
  return forecast_exam(Belief(model, counted, now));
}

inline ExamModel model_with(ExamDesign design, const LearnerRates& rates) {
  design.rates = rates;
  return ExamModel(std::move(design));
}

inline CountedAnswers one_sitting(const std::vector<irt::Response>& answers, std::optional<std::int64_t> time = {}) {
  return {.answers = answers, .sittings = {{.answers = answers.size(), .time = time}}};
}

/// Writes down sittings as the engine would.
class StudyRecord {
 public:
  void begin(std::int64_t time) { counted.sittings.push_back({.time = time}); }
  [[nodiscard]] Recollection recall(std::size_t item) const {
    return meetings_.recall(item, counted.sittings.back().time);
  }
  void add(irt::Response answer) {
    counted.recollections.push_back(recall(answer.item()));
    counted.answers.push_back(answer);
    ++counted.sittings.back().answers;
    meetings_.note(answer, counted.sittings.back().time);
  }

  CountedAnswers counted;

 private:
  Meetings meetings_;
};

}  // namespace ogive::analytics

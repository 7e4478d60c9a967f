#pragma once

#include <string>
#include <vector>

#include "ogive/analytics/readiness/forecast.hpp"

namespace ogive::analytics {

/// A domain or topic, and what studying it could bring.
struct StudyTarget {
  std::string name;
  double weight = 0.0;  // The share of the real exam's questions that are on it.
  std::size_t answers = 0;
  irt::Range accuracy;            // The share of its questions that the learner would get right.
  double score_gain = 0.0;        // On the real exam, if that share rose to the goal.
  double pass_probability = 0.0;  // After that gain.
};

/// The accuracy to aim for everywhere: a third of the way to full marks from the pass mark or, if it is higher, from
/// the learner's expected score.
[[nodiscard]] double study_goal(const PassRule& rule, const Forecast& forecast);

struct Advice {
  double goal = 0.0;
  std::vector<StudyTarget> domains;  // Both by falling gain, without those that are not on the exam.
  std::vector<StudyTarget> topics;
  std::vector<TrendPoint> trend;
};

/// The belief and the forecast rest on `counted`.
[[nodiscard]] Advice advise(const Belief& belief, const CountedAnswers& counted, const Forecast& forecast);

/// The first few targets that would gain something; none if there is only one to choose from.
[[nodiscard]] std::span<const StudyTarget> worth_studying(std::span<const StudyTarget> ranked, std::size_t most);

/// The 90% range of a share with these moments, symmetric in log-odds.
[[nodiscard]] irt::Range accuracy_range(double mean, double sd);

}  // namespace ogive::analytics

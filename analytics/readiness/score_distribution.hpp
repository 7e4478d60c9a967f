#pragma once

#include <vector>

#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/data/records/blueprint.hpp"

namespace ogive::analytics {

/// What passing the real exam takes, with the usual length and mark where the blueprint states none.
[[nodiscard]] inline PassRule pass_rule_of(const data::Blueprint& blueprint) {
  const data::PassMark mark = blueprint.pass_mark.value_or(data::PassMark{});
  return {.questions = blueprint.questions.value_or(data::Blueprint::kAssumedQuestions),
          .mark_low = mark.low,
          .mark_high = mark.high};
}

/// The one mark that stands for a range of them.
[[nodiscard]] inline double middle_mark(const PassRule& rule) { return (rule.mark_low + rule.mark_high) / 2.0; }

/// Whether a score reaches the pass mark, or the middle of its range.
[[nodiscard]] inline bool is_pass(const PassRule& rule, double points, double max_points) {
  return points >= middle_mark(rule) * max_points - 1e-9;
}
[[nodiscard]] inline bool is_pass(const data::Blueprint& blueprint, double points, double max_points) {
  return is_pass(pass_rule_of(blueprint), points, max_points);
}

/// The mean and variance of a share of questions right.
struct ShareMoments {
  double mean = 0.5;
  double variance = 0.0;
};

/// The score on `questions` questions drawn for a learner whose chance of a right answer has these moments.
[[nodiscard]] ShareMoments after_draw(const ShareMoments& accuracy, double questions);

/// The number right on an exam, as the beta-binomial with the score's mean and variance. It is the binomial when the
/// accuracy is known, and extends to the smaller variance of a draw by domain (Prentice 1986, JASA 81, 321-327).
class ScoreDistribution {
 public:
  ScoreDistribution(int questions, const ShareMoments& score);

  /// By number right, from 0 to all.
  [[nodiscard]] const std::vector<double>& chances() const { return chances_; }
  [[nodiscard]] double pass_probability(const PassRule& rule) const;
  /// The expected share right and its 90% range, reading each chance as spread evenly over its score's cell.
  [[nodiscard]] irt::Range range() const;

 private:
  double mean_;
  std::vector<double> chances_;
};

}  // namespace ogive::analytics

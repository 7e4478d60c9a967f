#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/level_filter.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"

namespace ogive::analytics {

/// All that is believed about one learner. Forecasts, predictions, the plan and practice all ask this.
///
/// It is a mixture of hypotheses about the bank's discrimination and about how fast the learner changes, each weighted
/// by how well it explains the answers.
class Belief {
 public:
  struct Hypothesis {
    LevelFilter levels;
    double prior = 1.0;
    double weight = 1.0;  // Its posterior chance.
  };

  /// Of a learner who has given these answers, as of `now`. The model must outlive it.
  explicit Belief(const ExamModel& model, const CountedAnswers& counted = {}, std::optional<std::int64_t> now = {});

  void absorb(const Sitting& sitting, std::span<const irt::Response> answers);

  [[nodiscard]] const ExamModel& model() const { return *model_; }
  [[nodiscard]] std::size_t answers(std::size_t domain) const { return answers_[domain]; }
  [[nodiscard]] irt::Normal level(std::size_t domain) const;
  [[nodiscard]] irt::Normal overall_level() const;
  /// The overall level on the calibration's scale.
  [[nodiscard]] irt::Normal ability() const;
  /// On a question that is new to the learner. Without a domain, their overall level applies.
  [[nodiscard]] double chance_right(const irt::ItemPosterior& item, std::optional<std::size_t> domain) const;

  [[nodiscard]] std::span<const Hypothesis> hypotheses() const { return hypotheses_; }
  /// The moments of a quantity, from `moments_under` each hypothesis by its number.
  template <typename MomentsUnder>
  [[nodiscard]] ShareMoments mix(const MomentsUnder& moments_under) const {
    double mean = 0.0;
    double square = 0.0;
    for (std::size_t number = 0; number < hypotheses_.size(); ++number) {
      const ShareMoments moments = moments_under(number);
      mean += hypotheses_[number].weight * moments.mean;
      square += hypotheses_[number].weight * (moments.variance + moments.mean * moments.mean);
    }
    return {.mean = mean, .variance = std::max(0.0, square - mean * mean)};
  }

 private:
  void allow_for_quick_learning();
  void weigh();
  [[nodiscard]] irt::Normal mixed_level(std::optional<std::size_t> domain) const;

  const ExamModel* model_;
  std::vector<Hypothesis> hypotheses_;
  std::vector<std::size_t> answers_;  // By domain.
  std::size_t sittings_ = 0;
};

}  // namespace ogive::analytics

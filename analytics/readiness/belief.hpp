#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/level_filter.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"

namespace ogive::analytics {

/// All that is believed about one learner. Forecasts, predictions, the plan, practice and reviews all ask this.
///
/// It is a mixture of hypotheses about the bank's discrimination, about how fast the learner changes, and about whether
/// they learn answers by heart, each weighted by how well it explains the answers.
///
/// An item past the bank's last stands for a typical question that the bank lacks.
class Belief {
 public:
  struct Hypothesis {
    LevelFilter filter;
    const BankCurves* curves = nullptr;
    bool other_pace = false;
    bool by_heart = false;
    double log_prior = 0.0;
    double weight = 1.0;  // Its posterior chance.
  };

  /// Of a learner who has given these answers, as of `now`. The model must outlive it.
  explicit Belief(const ExamModel& model, const CountedAnswers& counted = {}, std::optional<std::int64_t> now = {});

  /// Takes in a whole sitting.
  void absorb(const Sitting& sitting, const AnswerRun& run);

  // The same step by step.
  void begin_sitting(std::optional<std::int64_t> time);
  void wait_until(std::optional<std::int64_t> time);
  void absorb(irt::Response answer, const Recollection& recollection);

  [[nodiscard]] const ExamModel& model() const { return *model_; }
  /// First sights.
  [[nodiscard]] std::size_t answers(std::size_t domain) const { return answers_[domain]; }
  /// By domain, and then one more: the overall level.
  [[nodiscard]] std::vector<irt::Normal> levels() const;
  /// The overall level on the calibration's scale.
  [[nodiscard]] irt::Normal ability() const;
  /// The level at which the learner would meet this question if it were new, apart from any shift on its passage.
  [[nodiscard]] irt::Normal level_at(std::size_t item) const;
  [[nodiscard]] double chance_right(std::size_t item, const Recollection& recollection = {}) const;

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
  /// The same for a level.
  template <typename LevelUnder>
  [[nodiscard]] irt::Normal mix_level(const LevelUnder& level_under) const {
    const ShareMoments moments = mix([&](std::size_t number) {
      const irt::Normal level = level_under(number);
      return ShareMoments{.mean = level.mean, .variance = level.sd * level.sd};
    });
    return {.mean = moments.mean, .sd = std::sqrt(moments.variance)};
  }

 private:
  void add_twins(bool Hypothesis::*trait, double share);
  void allow_for_change();
  void note(irt::Response answer, const Recollection& recollection);
  void weigh();
  [[nodiscard]] const irt::ItemPosterior& curve_of(std::size_t item, const Hypothesis& hypothesis) const;

  const ExamModel* model_;
  std::vector<Hypothesis> hypotheses_;
  std::vector<std::size_t> answers_;  // By domain.
  std::size_t sittings_ = 0;
  bool has_repeated_ = false;
};

}  // namespace ogive::analytics

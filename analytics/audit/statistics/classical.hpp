#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/answers/log.hpp"

namespace ogive::analytics::audit {

/// By item: the correlation of its score with the learner's share of the marks on their other items. On complete
/// data that is the usual corrected item-total correlation. Empty where either does not vary.
[[nodiscard]] std::vector<std::optional<double>> rest_correlations(const irt::Responses& marks,
                                                                   std::span<const std::size_t> top_scores);

/// The part of a log that is a fixed test, by total score.
struct CompleteTest {
  std::vector<std::size_t> items;
  std::size_t learners = 0;                // Those who answered all of them.
  std::vector<double> with_score;          // How many have each total score.
  std::vector<std::vector<double>> right;  // By place in `items`: the sum of their scores on it.
  std::vector<double> squares;             // By place: the sum of everyone's squared scores.
};

/// The items that nine learners in ten answered, if they are 2 to 500 and make up four fifths of the log. Sparse and
/// adaptive logs have none.
[[nodiscard]] std::optional<CompleteTest> find_complete_test(const irt::Responses& marks,
                                                             std::span<const std::size_t> top_scores);

/// Cronbach's alpha, which for marks of 0 and 1 is KR-20. Empty if all have the same score.
[[nodiscard]] std::optional<double> cronbach_alpha(const CompleteTest& test);

/// The population's mean of I / (I + 1 / variance), where I is the information of all the items together.
[[nodiscard]] double marginal_reliability(std::span<const irt::ItemPosterior> items, const irt::Normal& population);

struct ScoreFit {
  double chi_square = 0.0;
  int degrees_of_freedom = 0;
  double p = 1.0;
};

/// S-X2 (Orlando & Thissen 2000), by place in test.items. A score group that expects less than one right or wrong
/// answer joins its smaller neighbour. Empty where no degree of freedom is left, and for an item with part marks,
/// which still counts in the total score.
[[nodiscard]] std::vector<std::optional<ScoreFit>> s_x2(const CompleteTest& test, const Model& model);

}  // namespace ogive::analytics::audit

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/answers/choices.hpp"
#include "ogive/analytics/answers/typed_answers.hpp"
#include "ogive/analytics/audit/statistics/classical.hpp"
#include "ogive/analytics/audit/statistics/contrasts.hpp"
#include "ogive/analytics/audit/statistics/item_fit.hpp"

namespace ogive::analytics::audit {

/// What a log says about one item. Each figure is empty where the log cannot give it.
struct ItemStatistics {
  std::size_t responses = 0;
  std::size_t top_score = 1;
  std::optional<double> share_right;  // With full marks.
  std::optional<double> mean_score;
  std::optional<double> rest_correlation;
  std::optional<Slope> slope;
  std::optional<ShapeFit> shape;
  std::optional<MeanSquares> mean_squares;
  std::optional<ScoreFit> s_x2;
  std::optional<Contrast> dif;
  std::optional<Contrast> drift;
  ChoiceProfile choices;
  std::vector<CurvePoint> curve;
  std::vector<PartProfile> parts;  // One for each of the question's.
};

struct BankStatistics {
  std::vector<ItemStatistics> items;
  std::size_t responses = 0;
  std::vector<float> abilities;  // Of each learner who has answers, in standard deviations of the population.
  std::vector<std::string> group_names;
  std::size_t complete_items = 0;  // The size of the fixed test behind alpha and S-X2; 0 if the log holds none.
  std::size_t complete_learners = 0;
  std::optional<double> alpha;
};

/// `model` and `items` have one entry per item of the log.
[[nodiscard]] BankStatistics measure_bank(const Log& log, const Model& model, std::span<const data::Item> items);

}  // namespace ogive::analytics::audit

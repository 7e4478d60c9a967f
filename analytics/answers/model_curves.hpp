#pragma once

#include <span>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/irt/item_model.hpp"

// What an item's model expects, in the terms that people read: scores and options.

namespace ogive::analytics {

[[nodiscard]] inline std::size_t top_score_of(const irt::ItemPosterior& item) {
  return irt::model_of(item).top_score(item);
}

/// The item without the doubt about it. Unlike irt::point_estimate, it keeps the steps and the wrong answers.
[[nodiscard]] irt::ItemPosterior at_centre(irt::ItemPosterior item);

/// Each is a chance at every ability that was asked for.
using ModelCurves = std::vector<std::vector<double>>;

/// By score, from 0.
[[nodiscard]] ModelCurves score_curves(const irt::ItemPosterior& curve, std::span<const double> abilities);

/// By data::wrong_answers_to(item). Empty unless the model tells this question's wrong answers apart.
[[nodiscard]] ModelCurves wrong_answer_chances(const data::Item& item, const irt::ItemPosterior& curve,
                                               std::span<const double> abilities);

/// By option: the chance that an answer includes it. Empty in the same case.
[[nodiscard]] ModelCurves option_chances(const data::Item& item, const irt::ItemPosterior& curve,
                                         std::span<const double> abilities);

}  // namespace ogive::analytics

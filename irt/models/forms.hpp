#pragma once

#include <span>
#include <vector>

#include "ogive/irt/item_form.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/random.hpp"

// Items with more outcomes than right and wrong, for code that need not know which model gives them.

namespace ogive::irt {

/// The model that such an item gets under that name.
[[nodiscard]] const ItemModel& model_for(const NamedModel& named, const ItemForm& form);

/// A right-or-wrong item with the shape to expect before there are responses. With part marks, its curve becomes
/// that of the share of marks.
[[nodiscard]] ItemPosterior in_form(ItemPosterior item, const NamedModel& named, const ItemForm& form);

/// Each wrong answer's share of them all, from the votes and from the log's count of each outcome, which may be empty.
[[nodiscard]] std::vector<double> wrong_answer_shares(const ItemForm& form, std::span<const std::size_t> answers);

/// "gpcm" or "graded"; empty for an item without part marks.
[[nodiscard]] std::string_view step_model_name(const ItemPosterior& item);
/// Partial credit, unless the name is that of another model for part marks.
[[nodiscard]] const ItemModel& step_model_named(std::string_view name);

/// Empty for an item without part marks.
[[nodiscard]] std::vector<double> steps_of(const ItemPosterior& item);
/// `model` is one for part marks. One step gives a right-or-wrong item. Throws std::invalid_argument for steps that
/// the model cannot have.
[[nodiscard]] ItemPosterior item_with_steps(const ItemModel& model, double a, std::span<const double> steps);

/// The intercepts of the wrong answers and then their slopes; empty for an item that is not nested.
[[nodiscard]] std::vector<double> wrong_answer_curves(const ItemPosterior& item);

/// An answer at random, from the averaged curves.
[[nodiscard]] std::size_t draw_outcome(const ItemPosterior& item, double theta, Random& random);

}  // namespace ogive::irt

#pragma once

#include <string_view>
#include <vector>

#include "ogive/irt/model.hpp"

namespace ogive::irt {

extern const ItemModel& partial_credit_model;
extern const ItemModel& graded_model;
extern const ItemModel& nested_model;

enum class SlopeRule {
  unit,    // Every slope is 1, and the population's spread is estimated.
  shared,  // One slope for the bank.
  own,     // A slope for each item.
};

/// What a user asks for by name: an item model, and which of its parameters are estimated.
struct NamedModel {
  std::string_view name;
  const ItemModel* item_model = nullptr;
  SlopeRule slopes = SlopeRule::own;
  bool guessing = false;
  bool wrong_answers = false;             // Each has a curve of its own.
  const ItemModel* step_model = nullptr;  // For items with part marks; by default partial credit.

  [[nodiscard]] int parameters_per_item() const { return 1 + (slopes == SlopeRule::own ? 1 : 0) + (guessing ? 1 : 0); }
};

/// A Model's value is its place here.
[[nodiscard]] const std::vector<NamedModel>& named_models();
[[nodiscard]] const NamedModel& named_model(Model model);
[[nodiscard]] std::vector<std::string_view> model_names();

}  // namespace ogive::irt

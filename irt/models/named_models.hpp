#pragma once

#include <string_view>
#include <vector>

#include "ogive/irt/model.hpp"

namespace ogive::irt {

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

  [[nodiscard]] int parameters_per_item() const { return 1 + (slopes == SlopeRule::own ? 1 : 0) + (guessing ? 1 : 0); }
};

/// Simplest first. A Model's value is its place here.
[[nodiscard]] const std::vector<NamedModel>& named_models();
[[nodiscard]] const NamedModel& named_model(Model model);
[[nodiscard]] std::vector<std::string_view> model_names();

}  // namespace ogive::irt

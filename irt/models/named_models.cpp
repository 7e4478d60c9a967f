#include "ogive/irt/models/named_models.hpp"

#include <algorithm>

#include "ogive/irt/item_model.hpp"

namespace ogive::irt {

const std::vector<NamedModel>& named_models() {
  // New lines go at the end, since the released enumerators of Model are places in this table.
  static const std::vector<NamedModel> table{
      {.name = "rasch", .item_model = &logistic_model, .slopes = SlopeRule::unit},
      {.name = "1pl", .item_model = &logistic_model, .slopes = SlopeRule::shared},
      {.name = "2pl", .item_model = &logistic_model},
      {.name = "3pl", .item_model = &logistic_model, .guessing = true},
      {.name = "nested", .item_model = &logistic_model, .wrong_answers = true},
      {.name = "nested-3pl", .item_model = &logistic_model, .guessing = true, .wrong_answers = true},
      {.name = "pcm", .item_model = &logistic_model, .slopes = SlopeRule::unit, .step_model = &partial_credit_model},
      {.name = "gpcm", .item_model = &logistic_model, .step_model = &partial_credit_model},
      {.name = "graded", .item_model = &logistic_model, .step_model = &graded_model},
  };
  return table;
}

const NamedModel& named_model(Model model) { return named_models().at(static_cast<std::size_t>(model)); }

std::vector<std::string_view> model_names() {
  std::vector<std::string_view> names(named_models().size());
  std::ranges::transform(named_models(), names.begin(), &NamedModel::name);
  return names;
}

std::string_view name_of(Model model) { return named_model(model).name; }

std::optional<Model> parse_model(std::string_view name) {
  const auto found = std::ranges::find(named_models(), name, &NamedModel::name);
  return found == named_models().end() ? std::nullopt
                                       : std::optional(static_cast<Model>(found - named_models().begin()));
}

}  // namespace ogive::irt

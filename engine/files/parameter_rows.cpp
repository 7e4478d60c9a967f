#include "ogive/engine/files/parameter_rows.hpp"

#include <fmt/format.h>

#include "ogive/data/vectors.hpp"
#include "ogive/irt/models/forms.hpp"

namespace ogive::engine {

irt::ItemPosterior known_item(const data::ParameterRow& row) {
  if (row.steps.size() > 1) {
    return irt::item_with_steps(irt::step_model_named(row.step_model), row.a, row.steps);
  }
  irt::ItemPosterior item = irt::known({.a = row.a, .b = row.b, .c = row.c});
  if (!row.wrong_answers.empty()) {
    item.model = &irt::nested_model;
    item.shape = row.wrong_intercepts;
    item.shape.insert(item.shape.end(), row.wrong_slopes.begin(), row.wrong_slopes.end());
  }
  return item;
}

std::vector<irt::ItemPosterior> known_items(std::span<const data::ParameterRow> rows) {
  return data::vector_of(rows, known_item);
}

data::ParameterRow parameter_row(std::string id, const irt::ItemPosterior& item) {
  const irt::Item centre = irt::point_estimate(item);
  const std::vector<double> curves = irt::wrong_answer_curves(item);
  const auto slopes = curves.begin() + std::ssize(curves) / 2;
  return {.item = std::move(id),
          .a = centre.a,
          .b = centre.b,
          .c = centre.c,
          .step_model = std::string(irt::step_model_name(item)),
          .steps = irt::steps_of(item),
          .wrong_intercepts = {curves.begin(), slopes},
          .wrong_slopes = {slopes, curves.end()}};
}

ShapeColumns::ShapeColumns(std::span<const data::ParameterRow> rows) {
  for (const data::ParameterRow& row : rows) {
    steps_ = steps_ || !row.steps.empty();
    scores_ = scores_ || !row.scores.empty();
    wrong_answers_ = wrong_answers_ || !row.wrong_answers.empty();
  }
}

void ShapeColumns::add_names(std::vector<std::string>& cells) const {
  if (steps_) {
    cells.insert(cells.end(), {"model", "steps"});
  }
  if (scores_) {
    cells.emplace_back("scores");
  }
  if (wrong_answers_) {
    cells.insert(cells.end(), {"wrong_answers", "wrong_intercepts", "wrong_slopes"});
  }
}

void ShapeColumns::add_cells(const data::ParameterRow& row, std::vector<std::string>& cells) const {
  const auto list = [](const auto& values) { return fmt::to_string(fmt::join(values, ";")); };
  if (steps_) {
    cells.insert(cells.end(), {row.step_model, list(row.steps)});
  }
  if (scores_) {
    cells.push_back(list(row.scores));
  }
  if (wrong_answers_) {
    cells.insert(cells.end(), {list(row.wrong_answers), list(row.wrong_intercepts), list(row.wrong_slopes)});
  }
}

}  // namespace ogive::engine

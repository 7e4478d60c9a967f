#pragma once

#include <span>
#include <string>
#include <vector>

#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/irt/model.hpp"

namespace ogive::engine {

[[nodiscard]] irt::ItemPosterior known_item(const data::ParameterRow& row);
[[nodiscard]] std::vector<irt::ItemPosterior> known_items(std::span<const data::ParameterRow> rows);

/// The reverse, but for the names of the scores and of the wrong answers.
[[nodiscard]] data::ParameterRow parameter_row(std::string id, const irt::ItemPosterior& item);

/// The columns that ogive's own parameter files have for part marks and for wrong answers, as far as any row needs
/// them.
class ShapeColumns {
 public:
  explicit ShapeColumns(std::span<const data::ParameterRow> rows);

  void add_names(std::vector<std::string>& cells) const;
  void add_cells(const data::ParameterRow& row, std::vector<std::string>& cells) const;

 private:
  bool steps_ = false;
  bool scores_ = false;
  bool wrong_answers_ = false;
};

}  // namespace ogive::engine

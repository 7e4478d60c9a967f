#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt::em {

/// A log as the kernels read it: Response::row() is the answer's row in a table with one for each item and outcome.
/// A log of right-or-wrong items already is that, and is not copied.
class OutcomeRows {
 public:
  /// `items` need only their models and the sizes of their shapes. The log must outlive this.
  OutcomeRows(const Responses& responses, std::span<const ItemPosterior> items);

  [[nodiscard]] const Responses& log() const { return renumbered_ ? *renumbered_ : responses_; }
  [[nodiscard]] std::size_t size() const { return first_rows_.back(); }
  [[nodiscard]] std::size_t first(std::size_t item) const { return first_rows_[item]; }
  [[nodiscard]] std::size_t count(std::size_t item) const { return first(item + 1) - first(item); }

 private:
  const Responses& responses_;
  std::vector<std::size_t> first_rows_{0};
  std::optional<Responses> renumbered_;
};

}  // namespace ogive::irt::em

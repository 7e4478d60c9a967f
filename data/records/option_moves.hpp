#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ogive/data/records/choice.hpp"

namespace ogive::data {

/// Where each of a question's options went when it was revised.
struct OptionMoves {
  std::vector<std::optional<std::size_t>> positions;  // By old position; empty for one that was removed.
  Choice old_key;

  /// Empty if the choice includes a removed option.
  [[nodiscard]] Choice apply(Choice choice) const;
  [[nodiscard]] bool changes_labels() const;
};

}  // namespace ogive::data

#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "ogive/engine/exam/specification/specification.hpp"

namespace ogive::engine {

/// A specification, and what is worked out from it once. Any thread may use it.
class RealExam : public Specification {
 public:
  using Specification::Specification;

  /// As require_feasible_test(), so it may run the solver and throw.
  [[nodiscard]] const ItemList& example(bool all_kinds) const;
  /// The mean of a value by item over the typical_mix().
  [[nodiscard]] double typical(const std::function<double(data::ItemIndex)>& value) const;

 private:
  mutable std::mutex finding_;
  mutable std::array<std::optional<ItemList>, 2> examples_;
  mutable std::once_flag mixed_;
  mutable std::vector<double> mix_;
};

}  // namespace ogive::engine

#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/specification/specification.hpp"

namespace ogive::engine {

/// A specification, and what is worked out from it once. Any thread may use it.
class RealExam : public Specification {
 public:
  using Specification::Specification;

  /// As require_feasible_test(), so it may run the solver for seconds, and throw. A refusal is remembered for a
  /// minute, since it may have come of a lack of time.
  [[nodiscard]] const ItemList& example(bool all_kinds) const;
  /// Whether example() would return at once. It never waits.
  [[nodiscard]] bool has_example(bool all_kinds) const { return findings_[all_kinds ? 1 : 0].found; }
  /// Whether example() has ever thrown. It never waits.
  [[nodiscard]] bool was_refused() const { return refused_; }
  /// The mean of a value by item over the typical_mix().
  [[nodiscard]] double typical(const std::function<double(data::ItemIndex)>& value) const;

 private:
  struct Finding {
    std::atomic<bool> found = false;
    ItemList example;
    std::optional<data::Error> refusal;
    std::chrono::steady_clock::time_point refused_at;
  };

  mutable std::mutex finding_;
  mutable std::array<Finding, 2> findings_;
  mutable std::atomic<bool> refused_ = false;
  mutable std::once_flag mixed_;
  mutable std::vector<double> mix_;
};

}  // namespace ogive::engine

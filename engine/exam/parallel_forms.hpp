#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// Forms are made equally hard at these distances from the population's mean, in its standard deviations.
inline constexpr std::array kFormLevels{-1.0, 0.0, 1.0};

/// The share of the points that a learner at this level is expected to earn on these questions.
[[nodiscard]] double expected_share(const ItemPool& pool, const ItemList& form, double level);
/// The same on the typical exam under the blueprint.
[[nodiscard]] double typical_share(const ItemPool& pool, double level);

struct FormsWanted {
  int count = 1;
  int length = 1;
  std::uint64_t seed = 0;
  std::vector<ItemList> existing;  // The new forms avoid their questions too.
};

/// Forms of any kind of question that meet the blueprint, are as hard as the typical exam where the bank allows, and
/// share as few questions as they can. Each is in the order of asking. It runs the solver, and throws Error::conflict
/// if the blueprint cannot be met. A form is short only if the length is not the blueprint's and the bank runs out.
[[nodiscard]] std::vector<ItemList> parallel_forms(const ItemPool& pool, const FormsWanted& wanted);

}  // namespace ogive::engine

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// Forms are made equally hard at these distances from the population's mean, in its standard deviations.
inline constexpr std::array kFormLevels{-1.0, 0.0, 1.0};

struct FormsWanted {
  int count = 1;
  int length = 1;
  std::uint64_t seed = 0;
  std::vector<ItemList> existing;  // The new forms avoid their questions too.
};

/// The blueprint's length, or where it states none, what the bank can give up to the assumed one.
[[nodiscard]] int usual_form_length(const ItemPool& pool);

/// Forms of any kind of question that meet the blueprint, are as hard as the typical exam where the bank allows, and
/// share as few questions as they can. Each is in the order of asking. It runs the solver, and throws Error::conflict
/// if the blueprint has constraints that cannot be met. Otherwise a form is short if the bank runs out.
[[nodiscard]] std::vector<ItemList> parallel_forms(const ItemPool& pool, const FormsWanted& wanted);

}  // namespace ogive::engine

#pragma once

#include "ogive/engine/exam/pool.hpp"

// How hard a set of questions is beside the typical exam under the blueprint. A level is a distance from the
// population's mean, in its standard deviations.

namespace ogive::engine {

/// The share of the points that a learner at this level is expected to earn on these questions.
[[nodiscard]] double expected_share(const ItemPool& pool, const ItemList& form, double level);
/// The same on the typical exam.
[[nodiscard]] double typical_share(const ItemPool& pool, double level);

/// What a share of the form's points stands for on the typical exam: the typical share at the level that is expected to
/// earn it (IRT true-score equating). Beyond the shares that any level is expected to earn, it runs straight to 0
/// and 1.
[[nodiscard]] double equated_share(const ItemPool& pool, const ItemList& form, double share);

}  // namespace ogive::engine

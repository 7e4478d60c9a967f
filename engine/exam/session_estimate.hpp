#pragma once

#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// The ability that a session reports: the posterior's mean, with a standard error that allows for the shift that
/// questions on one passage share.
[[nodiscard]] irt::AbilityEstimate session_estimate(const ItemPool& pool, const irt::Posterior& ability);

}  // namespace ogive::engine

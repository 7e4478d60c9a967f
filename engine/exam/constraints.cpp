#include "ogive/engine/exam/constraints.hpp"

#include <algorithm>

#include "ogive/engine/exam/session_estimate.hpp"

namespace ogive::engine {

std::optional<data::StopReason> Stopping::reason(int scored, const ItemPool& pool,
                                                 const irt::Posterior& ability) const {
  if (scored >= min_length && confidence) {
    if (const double pass = chance_of_passing(ability.responses()); std::max(pass, 1.0 - pass) >= *confidence) {
      return data::StopReason::decision;
    }
  }
  if (scored >= min_length && precision && session_estimate(pool, ability).se <= *precision) {
    return data::StopReason::precision;
  }
  return scored >= max_length ? std::optional(data::StopReason::length) : std::nullopt;
}

}  // namespace ogive::engine

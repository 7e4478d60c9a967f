#pragma once

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/records/blueprint.hpp"

namespace ogive::engine {

/// What passing the real exam takes, with the usual length and mark where the blueprint states none.
[[nodiscard]] inline analytics::PassRule pass_rule_of(const data::Blueprint& blueprint) {
  const data::PassMark mark = blueprint.pass_mark.value_or(data::PassMark{});
  return {.questions = blueprint.questions.value_or(data::Blueprint::kAssumedQuestions),
          .mark_low = mark.low,
          .mark_high = mark.high};
}

}  // namespace ogive::engine

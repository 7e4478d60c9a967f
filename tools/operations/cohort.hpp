#pragma once

#include "ogive/engine/calibration/suspects.hpp"
#include "ogive/engine/readiness/cohort.hpp"
#include "ogive/tools/json/teaching.hpp"
#include "ogive/tools/operations/readiness.hpp"

namespace ogive::tools {

struct AssessCohort : OfCohort {
  static constexpr auto kSummary = "Show how the learners stand in each domain, the weakest first";

  static Json to_json(const analytics::Cohort& cohort) {
    return {{"learners", cohort.learners}, {"domains", json_array(cohort.domains, cohort_domain_json)}};
  }
  auto run(const Context& context) const { return engine::assess_cohort(context.exam(), group); }
};

struct ListSuspects {
  static constexpr auto kSummary = "List the learners whom calibration leaves out, with the reason";

  static Json to_json(const engine::SuspectLearner& suspect) {
    return {{"learner", suspect.learner.name},
            {"group", or_null(suspect.learner.group)},
            {"reason", analytics::name_of(suspect.finding.reason)},
            {"answers", suspect.finding.answers},
            {"right", suspect.finding.right},
            {"too_fast", suspect.finding.too_fast}};
  }
  static auto run(const Context& context) { return listing(context.page, engine::list_suspects(context.exam())); }
};

}  // namespace ogive::tools

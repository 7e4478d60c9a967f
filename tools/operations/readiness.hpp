#pragma once

#include <string>
#include <vector>

#include "ogive/data/store/database.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/readiness/disclosed.hpp"
#include "ogive/engine/readiness/outcomes.hpp"
#include "ogive/engine/readiness/reports.hpp"
#include "ogive/tools/json/readiness.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"
#include "ogive/tools/operations/base/row_range.hpp"

namespace ogive::tools {

/// What the requests about one learner share.
struct OfLearner {
  std::string learner;

  Fields fields() { return {learner_field(learner)}; }
};

/// The same for a cohort.
struct OfCohort {
  std::string group;  // Empty for all.

  Fields fields() { return {{"group", into(group), "NAME", "Only the learners of this group"}}; }
};

/// The least that readiness_json can take.
[[nodiscard]] inline engine::Readiness blank_readiness() {
  analytics::Assumptions assumptions;
  assumptions.domains.emplace_back();
  engine::Readiness blank{.assumptions = std::make_shared<const analytics::Assumptions>(std::move(assumptions))};
  blank.forecast.domains.emplace_back();
  return blank;
}

struct EstimateReadiness : OfLearner {
  static constexpr auto kSummary = "Estimate a learner's readiness, with what to study and the trend";
  static constexpr auto to_json = guidance_json;

  auto run(const Context& context) const {
    return context.caller.is_owner() ? engine::guide_from_all_answers(context.exam(), learner)
                                     : engine::guide_learner(context.exam(), learner);
  }
};

struct RecordReadiness : OfLearner {
  static constexpr auto kSummary = "Estimate and record the chance of passing, and say what to study";
  static constexpr auto to_json = guidance_json;

  auto run(const Context& context) const { return engine::record_and_guide(context.exam(), learner); }
};

struct EstimateCohort : OfCohort {
  static constexpr auto kSummary = "Estimate every learner's readiness";
  static constexpr auto blank_entry = blank_readiness;
  static constexpr auto to_json = readiness_json;

  auto run(const Context& context) const {
    const engine::Exam exam = context.exam();
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    const std::vector<data::Learner> learners =
        data::load_roster(exam.database(), exam.row(), group, range_of(context.page), data::RosterOrder::as_added);
    return listing_of_range(
        context.page,
        data::vector_of(learners, [&](const data::Learner& one) { return engine::estimate_readiness(exam, one.name); }),
        data::count_class(exam.database(), exam.row(), group));
  }
};

struct RecordCohort {
  static constexpr auto kSummary = "Estimate and record every learner's readiness";
  static constexpr auto blank_entry = blank_readiness;
  static constexpr auto to_json = readiness_json;

  static auto run(const Context& context) {
    return listing(context.page, engine::record_all_readiness(context.exam()));
  }
};

struct LearnerReport : OfLearner {
  static constexpr auto kSummary = "Write a learner's verdict, plan and misses as one HTML file";

  HtmlPage run(const Context& context) const { return {engine::learner_report(context.exam(), learner)}; }
};

struct CohortReport : OfCohort {
  static constexpr auto kSummary = "Write who is ready, who is at risk and the weak domains as one HTML file";

  HtmlPage run(const Context& context) const { return {engine::cohort_report(context.exam(), group)}; }
};

struct CheckForecasts {
  static constexpr auto kSummary = "Show how the forecasts held up against results on the real exam";

  static Json to_json(const engine::ForecastCheck& check) {
    Json json = track_record_json(check);
    json["self_reported"] = check.self_reported;
    return json;
  }
  static auto run(const Context& context) { return engine::check_forecasts(context.exam()); }
};

}  // namespace ogive::tools

#include "ogive/tools/json/readiness.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/readiness/reports.hpp"
#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

HttpResponse get_readiness(const Call& call) {
  return json_response(readiness_json(engine::estimate_readiness(call.exam(), call.path.at("learner"))));
}

HttpResponse post_readiness(const Call& call) {
  call.expect_no_fields();
  return json_response(readiness_json(engine::record_readiness(call.exam(), call.path.at("learner"))), 201);
}

HttpResponse get_learner_report(const Call& call) {
  return report_response(engine::learner_report(call.exam(), call.path.at("learner")));
}

/// Estimates only the learners on the page.
HttpResponse get_cohort(const Call& call) {
  const Fields query = call.query({"limit", "offset", "group"});
  const engine::Exam exam = call.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  std::vector<data::Learner> learners = data::load_learners(exam.database(), exam.row());
  if (const std::string group = query.text("group").value_or(""); !group.empty()) {
    std::erase_if(learners, [&](const data::Learner& learner) { return learner.group != group; });
  }
  return json_response(Page(query).of(learners, [&](const data::Learner& learner) {
    return readiness_json(engine::estimate_readiness(exam, learner.name));
  }));
}

HttpResponse get_cohort_report(const Call& call) {
  return report_response(engine::cohort_report(call.exam(), call.query({"group"}).text("group").value_or("")));
}

}  // namespace

std::vector<Route> readiness_routes() {
  return {
      {"GET", "/v1/exams/{exam}/learners/{learner}/readiness", Access::learner, Lane::read, get_readiness},
      {"POST", "/v1/exams/{exam}/learners/{learner}/readiness", Access::owner, Lane::write, post_readiness},
      {"GET", "/v1/exams/{exam}/learners/{learner}/report", Access::learner, Lane::read, get_learner_report},
      {"GET", "/v1/exams/{exam}/readiness", Access::owner, Lane::analysis, get_cohort},
      {"GET", "/v1/exams/{exam}/reports/cohort", Access::owner, Lane::analysis, get_cohort_report},
  };
}

}  // namespace ogive::tools

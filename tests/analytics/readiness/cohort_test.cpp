#include "ogive/analytics/readiness/cohort.hpp"

#include "ogive/tests/analytics/simulated_learner.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {

TEST_CASE("a class that gets 40% in one domain and 80% elsewhere is shown so", "[analytics][cohort]") {
  ExamDesign design{.domains = {{"strong", 0.6}, {"weak", 0.3}, {"untested", 0.1}}};
  for (std::uint32_t item = 0; item < 25; ++item) {
    design.items.push_back({.posterior = irt::known({.b = -0.5}), .domain = item < 20 ? 0U : 1U});
  }
  const ExamModel model(design);
  std::vector<irt::Response> answers;
  answers.reserve(25);
  for (std::size_t item = 0; item < 25; ++item) {
    answers.emplace_back(item, item < 16 || item >= 23);
  }
  REQUIRE(forecast_after(model, one_sitting(answers)).domains[1].score.value > 0.6);

  const Cohort cohort = pool_cohort(model, std::vector(40, one_sitting(answers)), 0);
  REQUIRE(cohort.domains.size() == 3);
  CHECK(cohort.domains[0].domain.name == "weak");
  CHECK(cohort.domains[0].share_right() == 0.4);
  CHECK_THAT(cohort.domains[0].expected_score().value_or(0), tests::WithinAbs(0.4, 0.015));
  CHECK_THAT(cohort.domains[1].expected_score().value_or(0), tests::WithinAbs(0.8, 0.015));
  CHECK_FALSE(cohort.domains[2].expected_score().has_value());
}

TEST_CASE("repeats do not move a class away from its members", "[analytics][cohort]") {
  const ExamModel model(
      {.domains = {{.weight = 1.0}}, .items = std::vector<ExamItem>(20, {.posterior = irt::known({})})});
  StudyRecord record;
  record.begin(0);
  for (std::size_t answer = 0; answer < 80; ++answer) {
    record.add({answer % 20, answer >= 20 || answer % 2 == 0});
  }
  CHECK_THAT(pool_cohort(model, std::vector(15, record.counted), 0).domains[0].expected_score().value_or(0),
             tests::WithinAbs(0.5, 0.01));
}

}  // namespace ogive::analytics

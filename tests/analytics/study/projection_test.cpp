#include "ogive/analytics/study/projection.hpp"

#include "ogive/tests/analytics/simulated_learner.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

TEST_CASE("study raises the chance of a learner whose results have fallen, and leaves its range wide", "[study]") {
  irt::Random random(1);
  const ExamModel model(random_exam_design({1.0}, 600, random));
  std::vector<irt::Response> answers;
  answers.reserve(600);
  for (std::size_t item = 0; item < 600; ++item) {
    const double level = 1.5 - 2.5 * static_cast<double>(item) / 600.0;
    answers.emplace_back(item, random.chance(irt::probability(model.design().items[item].posterior, level)));
  }
  const CountedAnswers counted = one_sitting(answers);
  const Belief belief(model, counted);
  const Growth growth = estimate_growth(belief, counted);
  CHECK(growth.rate.mean > 0.5);

  const irt::Range idle = project_pass_probability(belief, growth, 0.0);
  CHECK(project_pass_probability(belief, growth, 3000.0).value > idle.value + 0.1);
  // A gain that may well be nothing cannot lift the low end.
  const irt::Range doubtful = project_pass_probability(belief, {.rate = {.mean = 0.0, .sd = 2.0}}, 30000.0);
  CHECK_THAT(doubtful.low, tests::WithinAbs(idle.low, 1e-9));
}

}  // namespace
}  // namespace ogive::analytics

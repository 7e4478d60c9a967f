#include <cmath>
#include <vector>

#include "ogive/irt/fit/answer_counts.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

Item laddered_item(std::size_t item) { return {.a = 1.3, .b = static_cast<double>(item % 10) / 4.0 - 1.0}; }

TEST_CASE("two groups who share few items keep the gap between them", "[irt][fit]") {
  Random random(4);
  Responses log(50);
  FitOptions options;
  for (std::uint32_t learner = 0; learner < 4000; ++learner) {
    const std::size_t group = options.learner_groups.emplace_back(learner % 2);
    const double ability = group == 0 ? random.normal(0.0, 1.0) : random.normal(0.8, 0.7);
    std::vector<Response> answers;
    for (std::size_t item = 22 * group; item < 28 + 22 * group; ++item) {
      answers.emplace_back(item, random.chance(probability(laddered_item(item), ability)));
    }
    log.add_learner(answers);
  }
  const FitResult result = fit(log, options);
  const Normal first = result.group_populations.at(0);
  const Normal second = result.group_populations.at(1);
  CHECK(result.converged);
  CHECK_THAT((second.mean - first.mean) / first.sd, tests::WithinAbs(0.8, 0.07));
  CHECK_THAT(second.sd / first.sd, tests::WithinAbs(0.7, 0.07));
  CHECK_THAT(first.mean + second.mean, tests::WithinAbs(0.0, 0.01));
  options.learner_groups.pop_back();
  CHECK_THROWS_AS(fit(log, options), std::invalid_argument);
}

TEST_CASE("items fitted to answers at known abilities are on those abilities' scale", "[irt][fit]") {
  Random random(6);
  Responses log(10);
  AnswerCounts counts(std::vector<ItemPosterior>(10));
  for (int learner = 0; learner < 6000; ++learner) {
    const double ability = random.normal(0.5, 1.4);
    std::vector<Response> answers;
    for (std::size_t item = 0; item < 10; ++item) {
      counts.add(answers.emplace_back(item, random.chance(probability(laddered_item(item), ability))), {ability, 0.01},
                 1.0);
    }
    log.add_learner(answers);
  }
  const FitResult result = fit_to_counts(log, counts, {});
  for (std::size_t item = 0; item < 10; ++item) {
    CHECK_THAT(point_estimate(result.items[item]).a, tests::WithinAbs(1.3, 0.09));
    CHECK_THAT(point_estimate(result.items[item]).b, tests::WithinAbs(laddered_item(item).b, 0.09));
  }
}

}  // namespace
}  // namespace ogive::irt

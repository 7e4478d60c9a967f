#include "ogive/irt/fit/model_choice.hpp"

#include "ogive/tests/irt/simulated_log.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::simulated_items;
using tests::simulated_responses;

TEST_CASE("held-out learners reveal the model that made the log", "[irt][fit]") {
  const auto choice_for = [](const tests::BankShape& shape) {
    return choose_model(simulated_responses(simulated_items(30, shape), 3000, 30));
  };
  CHECK(choice_for({.log_slope_sd = 0.0}).model == Model::one_pl);
  CHECK(choice_for({.log_slope_sd = 0.4}).model == Model::two_pl);
  const ModelChoice guessed = choice_for({.slope = 2.0, .guessing = 0.2});
  CHECK(guessed.model == Model::three_pl);
  CHECK(guessed.reason == ChoiceReason::predicts_best);
  CHECK(guessed.evidence[1].excess > 2.0 * guessed.evidence[1].excess_se);
  CHECK(choose_model(simulated_responses(simulated_items(5), 1, 5)).reason == ChoiceReason::too_few_responses);
}

TEST_CASE("equal slopes in a thin log are no reason to leave the 2PL", "[irt][fit]") {
  const ModelChoice choice = choose_model(simulated_responses(simulated_items(100, {.log_slope_sd = 0.0}), 100, 10));
  CHECK(choice.model == Model::two_pl);
  REQUIRE(choice.evidence.size() == 3);
  CHECK(choice.evidence.front().model == Model::one_pl);
}

}  // namespace
}  // namespace ogive::irt

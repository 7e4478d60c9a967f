#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "ogive/analytics/audit/bank_health.hpp"
#include "ogive/analytics/audit/statistics/significance.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/irt/scoring.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics::audit {
namespace {

using Catch::Matchers::WithinAbs;

Model random_audit_model(std::size_t items, irt::Random& random) {
  Model model;
  for (std::size_t item = 0; item < items; ++item) {
    model.items.push_back(irt::known({.a = std::exp(random.normal(0.2, 0.3)), .b = random.normal()}));
  }
  return model;
}

/// Each row is one learner's marks, such as "110".
irt::Responses marks_from_rows(const std::vector<std::string>& rows) {
  irt::Responses marks(rows.front().size());
  for (const std::string& row : rows) {
    std::vector<irt::Response> responses;
    for (std::size_t item = 0; item < row.size(); ++item) {
      if (row[item] != '.') {
        responses.emplace_back(item, row[item] == '1');
      }
    }
    marks.add_learner(responses);
  }
  return marks;
}

/// Each learner gets the unseen item nearest in difficulty to a level that steps up when right and down when wrong,
/// so that later items give earlier answers away.
irt::Responses staircase_log(const Model& model, std::size_t learners, std::size_t length, irt::Random& random) {
  std::vector<double> difficulties;
  difficulties.reserve(model.items.size());
  for (const irt::ItemPosterior& item : model.items) {
    difficulties.push_back(irt::point_estimate(item).b);
  }
  irt::Responses marks(model.items.size());
  for (std::size_t learner = 0; learner < learners; ++learner) {
    const double ability = random.normal();
    std::vector<double> unseen = difficulties;
    std::vector<irt::Response> responses;
    for (double level = random.normal(0.0, 0.5); responses.size() < length;) {
      std::size_t item = 0;
      for (std::size_t other = 1; other < difficulties.size(); ++other) {
        item = std::fabs(unseen[other] - level) < std::fabs(unseen[item] - level) ? other : item;
      }
      unseen[item] = 1e9;
      responses.emplace_back(item, random.chance(irt::probability(model.items[item], ability)));
      level += (responses.back().correct() ? 1.0 : -1.0) / std::sqrt(static_cast<double>(responses.size()));
    }
    marks.add_learner(responses);
  }
  return marks;
}

void add_table(MatchedTables& tables, float ability, const std::array<int, 4>& cells) {
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    tables.add({.ability = ability, .correct = cell % 2 == 0}, cell < 2, cells[cell]);
  }
}

TEST_CASE("a rest ability is the posterior mean without that answer", "[audit]") {
  irt::Random random(1);
  const Model model = random_audit_model(6, random);
  const Log log{.marks = marks_from_rows({"110.01"})};
  const ObservedLog observed = observe(log, AbilityGrid(model), std::vector<bool>(6, true));

  CHECK(observed.items[3].empty());
  for (const irt::Response left_out : log.marks.of(0)) {
    std::vector<irt::Response> rest(log.marks.of(0).begin(), log.marks.of(0).end());
    std::erase(rest, left_out);
    CHECK_THAT(observed.items[left_out.item()][0].rest_ability,
               WithinAbs(irt::estimate_ability(model.items, rest)->ability, 0.003));
  }
}

TEST_CASE("a learner's only answer says nothing about their rest ability", "[audit]") {
  const Model model{.items = {irt::known({.a = 1.3, .b = 0.4})}};
  const ObservedLog observed = observe({.marks = marks_from_rows({"1", "0"})}, AbilityGrid(model), {true});
  CHECK(observed.items[0][0].rest_ability == observed.items[0][1].rest_ability);
}

TEST_CASE("alpha and the item-rest correlation match a worked example", "[audit]") {
  const irt::Responses marks = marks_from_rows({"000", "100", "110", "111"});
  const std::vector<std::size_t> tops(4, 1);
  // Item variances 3/16, 4/16 and 3/16; the totals 0..3 have variance 5/4.
  CHECK_THAT(*cronbach_alpha(*find_complete_test(marks, tops)), WithinAbs(1.5 * (1.0 - 0.625 / 1.25), 1e-12));
  // The middle item is 0, 0, 1, 1 against rest scores of 0, 1, 1, 2.
  CHECK_THAT(*rest_correlations(marks, tops)[1], WithinAbs(std::sqrt(0.5), 1e-12));
  CHECK_FALSE(rest_correlations(marks_from_rows({"10", "11"}), tops)[0]);
  CHECK_FALSE(find_complete_test(marks_from_rows({"10..", "..11", "1..0"}), tops));
}

TEST_CASE("S-X2 expects what enumerating every pattern gives", "[audit]") {
  irt::Random random(2);
  constexpr std::size_t kLength = 7;
  const Model model = random_audit_model(kLength, random);
  CompleteTest test{.items = {0, 1, 2, 3, 4, 5, 6}, .with_score = std::vector<double>(kLength + 1)};
  test.right.assign(kLength, test.with_score);
  for (unsigned pattern = 0; pattern < 1U << kLength; ++pattern) {
    const double learners = 1e5 * irt::normal_grid().expectation([&](double theta) {
      double chance = 1.0;
      for (std::size_t item = 0; item < kLength; ++item) {
        chance *= std::exp(irt::log_probability(model.items[item], theta, ((pattern >> item) & 1U) != 0));
      }
      return chance;
    });
    const auto score = static_cast<std::size_t>(std::popcount(pattern));
    test.with_score[score] += learners;
    for (std::size_t item = 0; item < kLength; ++item) {
      test.right[item][score] += ((pattern >> item) & 1U) * learners;
    }
  }
  const double expected = test.right[0][3];
  test.right[0][3] += 100.0;

  const auto fits = s_x2(test, model);
  CHECK_THAT(fits[0]->chi_square, WithinAbs(1e4 / (expected * (1.0 - expected / test.with_score[3])), 1e-4));
  CHECK_THAT(fits[5]->chi_square, WithinAbs(0.0, 1e-6));
  CHECK(fits[5]->degrees_of_freedom == 6 - 2);
}

TEST_CASE("infit and outfit are near 1 on short adaptive tests", "[audit]") {
  irt::Random random(11);
  const Model model = random_audit_model(12, random);
  double infit = 0.0;
  double outfit = 0.0;
  for (const auto& squares : mean_squares(staircase_log(model, 20000, 6, random), AbilityGrid(model))) {
    infit += squares.value().infit / 12.0;
    outfit += squares.value().outfit / 12.0;
  }
  CHECK_THAT(infit, WithinAbs(1.0, 0.02));
  CHECK_THAT(outfit, WithinAbs(1.0, 0.03));
}

TEST_CASE("with part marks, one table gives Mantel's test of the scores", "[audit]") {
  MatchedTables tables;
  for (const bool first : {true, false}) {
    tables.add({.correct = 0}, first, first ? 10 : 20);
    tables.add({.part_credit = 0.5F}, first, 20);
    tables.add({.correct = 1}, first, first ? 20 : 10);
  }
  // The first side earns 30 where 25 are expected, and the squares about the mean sum to 15.
  const Contrast contrast = tables.contrast().value();
  CHECK_THAT(contrast.p, WithinAbs(chi_square_tail(25.0 / (50.0 * 50.0 * 15.0 / (100.0 * 99.0)), 1), 1e-12));
  CHECK_THAT(contrast.share_right, WithinAbs(0.6, 1e-12));
}

TEST_CASE("Mantel-Haenszel on one table is its odds ratio, with Woolf's error", "[audit]") {
  MatchedTables tables;
  add_table(tables, 0.1F, {60, 40, 30, 70});
  const Contrast contrast = tables.contrast().value();
  CHECK_THAT(contrast.log_odds, WithinAbs(std::log(3.5), 1e-12));
  CHECK_THAT(contrast.se, WithinAbs(std::sqrt(1.0 / 60 + 1.0 / 40 + 1.0 / 30 + 1.0 / 70), 1e-12));
  CHECK_THAT(contrast.p, WithinAbs(chi_square_tail(199.0 * 3000 * 3000 / (100.0 * 100 * 90 * 110), 1), 1e-12));
  CHECK(contrast.ets_class() == 'C');
  CHECK_THAT(tables.contrast(std::log(3.5))->p, WithinAbs(1.0, 1e-9));
}

TEST_CASE("the expected share allows for what the whole bank shares, as the effect does", "[audit]") {
  MatchedTables tables;
  add_table(tables, 0.1F, {60, 40, 50, 50});
  // Where the odds tripled on every item, a rise from 50% to 60% is a fall from the 75% that was due.
  const Contrast contrast = tables.contrast(std::log(3.0)).value();
  CHECK_THAT(contrast.log_odds, WithinAbs(std::log(0.5), 1e-12));
  CHECK_THAT(contrast.matched_share_right, WithinAbs(0.75, 1e-12));
}

TEST_CASE("matching on ability sees through Simpson's paradox", "[audit]") {
  MatchedTables tables;
  add_table(tables, 1.0F, {720, 180, 80, 20});
  add_table(tables, -1.0F, {30, 70, 270, 630});
  CHECK_THAT(tables.contrast()->log_odds, WithinAbs(0.0, 1e-12));
  CHECK_THAT(tables.contrast()->matched_share_right, WithinAbs(0.75, 1e-12));
}

TEST_CASE("the ETS classes need both size and significance", "[audit]") {
  CHECK(Contrast{.log_odds = 0.4, .se = 0.01, .p = 0.0}.ets_class() == 'A');
  CHECK(Contrast{.log_odds = 0.9, .se = 0.6, .p = 0.13}.ets_class() == 'A');
  CHECK(Contrast{.log_odds = -0.5, .se = 0.01, .p = 0.0}.ets_class() == 'B');
  CHECK(Contrast{.log_odds = 0.7, .se = 0.2, .p = 0.001}.ets_class() == 'B');
  CHECK(Contrast{.log_odds = -0.7, .se = 0.1, .p = 0.0}.ets_class() == 'C');
}

TEST_CASE("the false discovery threshold steps up past a failure", "[audit]") {
  CHECK(discovery_threshold({0.9, 0.035, 0.001, 0.03}, 0.05) == 0.035);
  CHECK(discovery_threshold({0.02, 0.5, 0.6}, 0.05) < 0.0);
}

TEST_CASE("the fit test holds its error rate on an adaptive log, and finds a curve that turns down", "[audit]") {
  irt::Random random(3);
  Model model = random_audit_model(100, random);
  const irt::Responses marks = staircase_log(model, 3000, 12, random);
  std::vector<double> statistics;
  for (const std::optional<ShapeFit>& fit : fit_shapes(marks, model, AbilityGrid(model))) {
    if (fit) {
      statistics.push_back(fit->chi_square);
    }
  }
  REQUIRE(statistics.size() > 80);
  // A chi-square on two degrees of freedom has mean 2 and passes 5.99 one time in twenty; this one errs low.
  const double mean =
      std::accumulate(statistics.begin(), statistics.end(), 0.0) / static_cast<double>(statistics.size());
  CHECK_THAT(mean, WithinAbs(1.7, 0.7));
  CHECK(std::ranges::count_if(statistics, [](double statistic) { return statistic > 5.99; }) <= 7);

  model.items.resize(20);
  irt::Responses bent(20);
  for (int learner = 0; learner < 1500; ++learner) {
    const double ability = random.normal();
    std::vector<irt::Response> responses{{0, random.chance(irt::logistic(1.0 - ability * ability))}};
    for (std::size_t item = 1; item < 20; ++item) {
      responses.emplace_back(item, random.chance(irt::probability(model.items[item], ability)));
    }
    bent.add_learner(responses);
  }
  model.items[0] = {.slope = 0.0, .intercept = 0.2};
  const ShapeFit fit = fit_shapes(bent, model, AbilityGrid(model))[0].value();
  CHECK(fit.p < 1e-10);
  CHECK(fit.rmsd > 0.1);
}

TEST_CASE("a slope on two levels of ability is the difference of their log-odds", "[audit]") {
  std::vector<Observation> observations;
  for (int learner = 0; learner < 1000; ++learner) {
    observations.push_back({.rest_ability = 0.0F, .correct = learner < 800});
    observations.push_back({.rest_ability = 1.0F, .correct = learner < 500});
  }
  CHECK_THAT(fit_slope(observations)->value, WithinAbs(-std::log(4.0), 0.003));
  CHECK_THAT(fit_slope(observations)->se, WithinAbs(std::sqrt(1.0 / 160 + 1.0 / 250), 0.001));
}

}  // namespace
}  // namespace ogive::analytics::audit

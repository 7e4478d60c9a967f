#include "ogive/irt/scoring.hpp"

#include <cmath>
#include <vector>

#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

struct AnswerSheet {
  std::vector<ItemPosterior> items;
  std::vector<Response> responses;

  AnswerSheet& add(const Item& item, bool correct, int times = 1) {
    for (int count = 0; count < times; ++count) {
      responses.emplace_back(items.size(), correct);
      items.push_back(known(item));
    }
    return *this;
  }
  [[nodiscard]] std::optional<AbilityEstimate> score(ScoringMethod method) const {
    return estimate_ability(items, responses, method);
  }
  [[nodiscard]] AbilityEstimate eap() const { return score(ScoringMethod::eap).value(); }

  [[nodiscard]] AbilityEstimate brute_force_eap() const {
    const std::vector<double> nodes = even_nodes(-12.0, 12.0, 12001);
    std::vector<double> log_weights;
    for (const double theta : nodes) {
      log_weights.push_back(-0.5 * theta * theta);
      for (const Response response : responses) {
        log_weights.back() += log_probability(items[response.item()], theta, response.correct());
      }
    }
    const GridDistribution posterior = from_log_weights(nodes, log_weights);
    return {.ability = posterior.mean(), .se = posterior.sd()};
  }
};

TEST_CASE("one answer moves the estimate by the known amount", "[scoring]") {
  const AbilityEstimate right = AnswerSheet().add({.b = 0.0}, true).eap();
  CHECK_THAT(right.ability, WithinAbs(0.413, 5e-4));
  CHECK_THAT(right.se, WithinAbs(0.911, 5e-4));
  const AbilityEstimate wrong = AnswerSheet().add({.b = -2.0}, false).eap();
  CHECK_THAT(wrong.ability, WithinAbs(-0.745, 5e-4));
  CHECK_THAT(wrong.se, WithinAbs(0.927, 5e-4));
}

TEST_CASE("missing very hard questions costs little", "[scoring]") {
  AnswerSheet sheet;
  CHECK_THAT(sheet.add({.b = 2.5}, false).eap().ability, WithinAbs(-0.095, 5e-4));
  CHECK_THAT(sheet.add({.b = 2.8}, false).eap().ability, WithinAbs(-0.158, 5e-4));
  CHECK_THAT(sheet.add({.b = 3.2}, false).eap().ability, WithinAbs(-0.197, 5e-4));
}

TEST_CASE("a posterior narrower than the usual grid keeps its true width", "[scoring]") {
  const AbilityEstimate estimate = AnswerSheet().add({}, true, 750).add({}, false, 750).eap();
  CHECK_THAT(estimate.ability, WithinAbs(0.0, 1e-6));
  CHECK_THAT(estimate.se, WithinAbs(0.0516, 5e-5));
}

TEST_CASE("extreme answer sheets agree with brute-force integration", "[scoring]") {
  const std::vector<AnswerSheet> sheets{
      AnswerSheet().add({}, true, 60),
      AnswerSheet().add({}, false, 60),
      AnswerSheet().add({.a = 2.0, .b = 7.0}, true, 20),
      AnswerSheet().add({.a = 50.0, .b = 0.13}, true),
      AnswerSheet().add({.a = 50.0, .b = 0.03}, true, 3).add({.a = 50.0, .b = 0.07}, false, 3),
  };
  for (const AnswerSheet& sheet : sheets) {
    const AbilityEstimate truth = sheet.brute_force_eap();
    CHECK_THAT(sheet.eap().ability, WithinAbs(truth.ability, 1e-4));
    CHECK_THAT(sheet.eap().se, WithinAbs(truth.se, 1e-4));
  }
}

TEST_CASE("on identical Rasch items ML and WLE have closed forms", "[scoring]") {
  const AnswerSheet sheet = AnswerSheet().add({}, true, 7).add({}, false, 3);
  CHECK_THAT(sheet.score(ScoringMethod::ml).value().ability, WithinAbs(std::log(7.0 / 3.0), 1e-6));
  CHECK_THAT(sheet.score(ScoringMethod::ml).value().se, WithinAbs(1.0 / std::sqrt(10 * 0.7 * 0.3), 1e-6));
  CHECK_THAT(sheet.score(ScoringMethod::wle).value().ability, WithinAbs(std::log(7.5 / 3.5), 1e-6));

  const AnswerSheet perfect = AnswerSheet().add({}, true, 10);
  CHECK_FALSE(perfect.score(ScoringMethod::ml));
  CHECK_THAT(perfect.score(ScoringMethod::wle).value().ability, WithinAbs(std::log(10.5 / 0.5), 1e-6));
}

TEST_CASE("with no answers only the prior speaks", "[scoring]") {
  CHECK_THAT(AnswerSheet().eap().se, WithinAbs(1.0, 1e-9));
  CHECK_THAT(AnswerSheet().score(ScoringMethod::map).value().ability, WithinAbs(0.0, 1e-6));
  CHECK_FALSE(AnswerSheet().score(ScoringMethod::wle));
  CHECK_FALSE(AnswerSheet().score(ScoringMethod::ml));
}

TEST_CASE("mirroring the items and the answers mirrors every estimate", "[scoring]") {
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    AnswerSheet sheet = AnswerSheet().add({}, true).add({}, false);
    AnswerSheet mirrored = sheet;
    for (int count = 0; count < 10; ++count) {
      const Item item{.a = 0.5 + 2.0 * random.uniform(), .b = random.normal()};
      const bool correct = random.chance(0.6);
      sheet.add(item, correct);
      mirrored.add({.a = item.a, .b = -item.b}, !correct);
    }
    for (const auto method : {ScoringMethod::eap, ScoringMethod::map, ScoringMethod::wle, ScoringMethod::ml}) {
      CHECK_THAT(sheet.score(method).value().ability, WithinAbs(-mirrored.score(method).value().ability, 1e-5));
    }
  }
}

}  // namespace
}  // namespace ogive::irt

#include "ogive/irt/linking.hpp"

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

using tests::WithinAbs;

/// One bank on two scales, and answers to the items nearest each learner's ability, as an adaptive exam would ask.
struct TwoScales {
  explicit TwoScales(const ScaleChange& change) {
    Random random(7);
    for (int count = 0; count < 100; ++count) {
      const Item item{.a = 1.0 + random.uniform(), .b = -2.5 + 0.05 * count, .c = 0.2};
      fresh.push_back(known(item));
      reference.push_back(known({.a = item.a / change.stretch, .b = change(item.b), .c = item.c}));
    }
    for (int learner = 0; learner < 500; ++learner) {
      const double theta = random.normal();
      const auto first = static_cast<std::size_t>(std::clamp(20.0 * (theta + 2.5) - 15.0, 0.0, 70.0));
      std::vector<Response> answers;
      for (std::size_t item = first; item < first + 30; ++item) {
        answers.emplace_back(item, random.chance(probability(fresh[item], theta)));
      }
      responses.add_learner(answers);
    }
  }
  [[nodiscard]] Link link(bool may_stretch = true) const {
    return link_scales(responses, fresh, reference, {std::vector<bool>(fresh.size(), true), may_stretch});
  }

  std::vector<ItemPosterior> fresh;
  std::vector<ItemPosterior> reference;
  Responses responses{100};
};

TEST_CASE("a change of scale leaves an uncertain item's curve as it was", "[linking]") {
  const ItemPosterior item{1.3, -0.4, 0.1, 0.09, 0.25, 0.05};
  const ScaleChange change{.stretch = 1.6, .shift = -0.7};
  for (const double theta : {-2.0, 0.0, 1.5}) {
    CHECK_THAT(probability(change(item), change(theta)), WithinAbs(probability(item, theta), 1e-12));
  }
}

TEST_CASE("linking recovers the change of scale, also past an item whose key was corrected", "[linking]") {
  TwoScales bank({.stretch = 1.4, .shift = 1.1});
  bank.reference[30] = known({.a = -0.5, .b = -4.0});
  const Link link = bank.link();
  CHECK_THAT(link.change.stretch, WithinAbs(1.4, 0.005));
  CHECK_THAT(link.change.shift, WithinAbs(1.1, 0.005));
  CHECK(link.disagreement < 0.03);
}

TEST_CASE("a link that may not stretch only shifts", "[linking]") {
  const Link link = TwoScales({.shift = -0.6}).link(false);
  CHECK(link.change.stretch == 1.0);
  CHECK_THAT(link.change.shift, WithinAbs(-0.6, 1e-3));
}

TEST_CASE("another model of the same adaptive log leaves the scale in place", "[linking]") {
  TwoScales bank({});
  bank.fresh = fit(bank.responses, {.model = Model::three_pl}).items;
  bank.reference = fit(bank.responses, {.model = Model::two_pl}).items;
  CHECK_THAT(bank.link().change.shift, WithinAbs(0.0, 0.05));
}

}  // namespace
}  // namespace ogive::irt

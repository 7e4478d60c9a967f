// Fits a 2PL model to simulated answers and scores a new learner, all in memory.

#include <cstdio>
#include <random>
#include <vector>

#include <ogive/irt/irt.hpp>

namespace irt = ogive::irt;

int main() {
  const std::vector<irt::Item> truth{{.a = 0.8, .b = -1.5}, {.a = 1.2, .b = -0.8}, {.a = 1.6, .b = -0.2},
                                     {.a = 1.0, .b = 0.3},  {.a = 1.4, .b = 0.9},  {.a = 1.1, .b = 1.5}};
  std::mt19937 random(1);
  irt::Responses log(truth.size());
  for (int learner = 0; learner < 10'000; ++learner) {
    const double ability = std::normal_distribution<>()(random);
    std::vector<irt::Response> answers;  // Leave out what a learner was not asked.
    for (std::size_t item = 0; item < truth.size(); ++item) {
      answers.emplace_back(item, std::bernoulli_distribution(irt::probability(truth[item], ability))(random));
    }
    log.add_learner(answers);
  }

  const irt::FitResult fit = irt::fit(log, {.model = irt::Model::two_pl});
  for (std::size_t item = 0; item < truth.size(); ++item) {
    const irt::Item found = irt::point_estimate(fit.items[item]);
    std::printf("item %zu: a %.2f (true %.2f), b %.2f (true %.2f)\n", item, found.a, truth[item].a, found.b,
                truth[item].b);
  }

  const std::vector<irt::Response> answers{{0, true}, {2, true}, {4, true}, {5, false}};
  const irt::AbilityEstimate score = irt::estimate_ability(fit.items, answers).value();
  std::printf("ability %.2f, standard error %.2f\n", score.ability, score.se);
  return fit.converged ? 0 : 1;
}

#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "ogive/irt/model.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::tests {

struct BankShape {
  double slope = 1.2;
  double log_slope_sd = 0.3;
  double guessing = 0.0;
};

inline std::vector<irt::Item> simulated_items(std::size_t count, const BankShape& shape = {}, std::uint64_t seed = 1) {
  irt::Random random(seed);
  std::vector<irt::Item> items(count);
  for (irt::Item& item : items) {
    item = {.a = shape.slope * std::exp(random.normal(0.0, shape.log_slope_sd)),
            .b = random.normal(-0.2, 0.9),
            .c = shape.guessing};
  }
  return items;
}

/// Each learner answers `answers_each` items drawn at random.
inline irt::Responses simulated_responses(const std::vector<irt::Item>& items, std::size_t learners,
                                          std::size_t answers_each, const irt::Normal& population = {},
                                          std::uint64_t seed = 2) {
  irt::Random random(seed);
  irt::Responses responses(items.size());
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  for (std::size_t learner = 0; learner < learners; ++learner) {
    const double ability = random.normal(population.mean, population.sd);
    std::vector<irt::Response> answers;
    for (std::size_t place = 0; place < answers_each; ++place) {
      std::swap(order[place], order[place + random.below(order.size() - place)]);
      answers.emplace_back(order[place], random.chance(irt::probability(items[order[place]], ability)));
    }
    responses.add_learner(answers);
  }
  return responses;
}

}  // namespace ogive::tests

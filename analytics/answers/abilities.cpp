#include "ogive/analytics/answers/abilities.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::analytics {
namespace {

void normalise_posterior(AbilityGrid::Posterior& posterior) {
  float total = 0.0F;
  for (std::size_t node = posterior.first; node < posterior.end; ++node) {
    total += posterior.weights[node];
  }
  const float scale = 1.0F / total;
  for (std::size_t node = posterior.first; node < posterior.end; ++node) {
    posterior.weights[node] *= scale;
  }
}

/// Dividing an answer out leaves rounding noise that depends on that answer, and must not break ties.
float without_rounding_noise(float ability) { return std::round(ability * 256.0F) / 256.0F; }

std::size_t position_in(const irt::Responses& marks, const irt::Response& response) {
  return static_cast<std::size_t>(&response - marks.all().data());
}

}  // namespace

AbilityGrid::AbilityGrid(const Model& model)
    : table_(model.items, model.population, {.log_probabilities = true, .probabilities = true}),
      top_scores_(data::vector_of(model.items, top_score_of)) {}

std::vector<AbilityGrid::Moments> AbilityGrid::moments() const {
  std::vector<Moments> moments(top_scores_.size());
  for (std::size_t item = 0; item < moments.size(); ++item) {
    moments[item].mean = table_.expected_share(item);
    for (std::size_t score = 1; score < top_scores_[item]; ++score) {
      const float share = static_cast<float>(score) / static_cast<float>(top_scores_[item]);
      moments[item].partial.add(table_.probability(item, irt::outcome_of_score(score, top_scores_[item])),
                                share * (1.0F - share));
    }
  }
  return moments;
}

float AbilityGrid::Posterior::mean() const {
  float sum = 0.0F;
  for (std::size_t index = first; index < end; ++index) {
    sum += weights[index] * node(index);
  }
  return sum;
}

AbilityGrid::Posterior AbilityGrid::posterior(std::span<const irt::Response> responses) const {
  constexpr float kNegligible = -18.0F;  // Leaves room for dividing out an unlikely answer.
  constexpr std::size_t kNodes = irt::Curve::kNodes;
  irt::Curve sums;
  for (std::size_t index = 0; index < kNodes; ++index) {
    sums[index] = -0.5F * node(index) * node(index);
  }
  for (const irt::Response response : responses) {
    sums.add(table_.log_probability(response));
  }
  const float peak = *std::ranges::max_element(sums.values);
  Posterior result{.first = kNodes};
  for (std::size_t index = 0; index < kNodes; ++index) {
    if (sums[index] - peak > kNegligible) {
      result.weights[index] = std::exp(sums[index] - peak);
      result.first = std::min(result.first, index);
      result.end = index + 1;
    }
  }
  normalise_posterior(result);
  return result;
}

AbilityGrid::Posterior AbilityGrid::without(const Posterior& posterior, irt::Response response) const {
  Posterior rest = posterior;
  const irt::Curve chance = table_.probability(response.item(), table_.outcome_of(response));
  for (std::size_t index = rest.first; index < rest.end; ++index) {
    rest.weights[index] /= chance[index];
  }
  normalise_posterior(rest);
  return rest;
}

void AbilityGrid::for_each_learner(const irt::Responses& marks,
                                   const std::function<void(std::size_t, std::size_t, const Posterior&)>& visit) const {
  const std::size_t learners = marks.learner_count();
  irt::parallel_for(kParts, [&](std::size_t part) {
    for (std::size_t learner = learners * part / kParts; learner < learners * (part + 1) / kParts; ++learner) {
      if (!marks.of(learner).empty()) {
        visit(part, learner, posterior(marks.of(learner)));
      }
    }
  });
}

ObservedLog observe(const Log& log, const AbilityGrid& grid, const std::vector<bool>& wanted) {
  const irt::Responses& marks = log.marks;
  std::vector<float> abilities(marks.learner_count());
  std::vector<float> rest_abilities(marks.size());
  grid.for_each_learner(marks, [&](std::size_t, std::size_t learner, const AbilityGrid::Posterior& posterior) {
    abilities[learner] = posterior.mean();
    for (const irt::Response& response : marks.of(learner)) {
      if (wanted[response.item()]) {
        rest_abilities[position_in(marks, response)] = without_rounding_noise(grid.without(posterior, response).mean());
      }
    }
  });

  ObservedLog observed{.items = std::vector<std::vector<Observation>>(marks.item_count())};
  for (std::size_t learner = 0; learner < marks.learner_count(); ++learner) {
    if (!marks.of(learner).empty()) {
      observed.abilities.push_back(abilities[learner]);
    }
    for (const irt::Response& response : marks.of(learner)) {
      if (wanted[response.item()]) {
        const std::size_t position = position_in(marks, response);
        observed.items[response.item()].push_back(
            {.rest_ability = rest_abilities[position],
             .ability = abilities[learner],
             .choice = position < log.choices.size() ? log.choices[position] : data::Choice(),
             .group = learner < log.groups.size() ? log.groups[learner] : 0,
             .position = static_cast<std::uint32_t>(position),
             .correct = response.correct(),
             .part_credit = response.correct() ? 0.0F : grid.credit(response)});
      }
    }
  }
  irt::parallel_for(observed.items.size(), [&](std::size_t item) {
    std::ranges::stable_sort(observed.items[item], {}, &Observation::rest_ability);
  });
  return observed;
}

}  // namespace ogive::analytics

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ogive/analytics/answers/log.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/outcomes/outcome_table.hpp"

namespace ogive::analytics {

/// Passes over a whole log, each answer left out in turn. Abilities here are in standard deviations of the population.
class AbilityGrid {
 public:
  /// Learners are visited in this many parts at any thread count, so that sums repeat exactly.
  static constexpr std::size_t kParts = 8;

  /// Weights that sum to 1 on the nodes first .. end - 1; the others are negligible and hold no meaning.
  struct Posterior {
    irt::Curve weights;
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] float mean() const;
  };

  /// Of the share y of an item's marks that an answer earns, at each node.
  struct Moments {
    irt::Curve mean;
    irt::Curve partial;  // The mean of y (1 - y): what part marks take from the variance of right or wrong.

    [[nodiscard]] float variance(std::size_t node) const { return mean[node] * (1.0F - mean[node]) - partial[node]; }
  };

  explicit AbilityGrid(const Model& model);

  [[nodiscard]] static constexpr float node(std::size_t index) {
    return static_cast<float>(irt::Curve::kFirst) +
           static_cast<float>(irt::Curve::kSpacing) * static_cast<float>(index);
  }
  [[nodiscard]] std::vector<Moments> moments() const;
  /// The share of the item's marks that the response earns.
  [[nodiscard]] float credit(irt::Response response) const {
    const std::size_t top = top_scores_[response.item()];
    return static_cast<float>(irt::score_of_outcome(response.outcome(), top)) / static_cast<float>(top);
  }
  [[nodiscard]] std::span<const std::size_t> top_scores() const { return top_scores_; }
  [[nodiscard]] Posterior posterior(std::span<const irt::Response> responses) const;
  /// What the learner's other answers say.
  [[nodiscard]] Posterior without(const Posterior& posterior, irt::Response response) const;

  /// Calls visit(part, learner, posterior) for each learner with answers; the parts run side by side.
  void for_each_learner(const irt::Responses& marks,
                        const std::function<void(std::size_t, std::size_t, const Posterior&)>& visit) const;

 private:
  irt::OutcomeTable table_;
  std::vector<std::size_t> top_scores_;
};

/// One response, with what is known of the learner who gave it.
struct Observation {
  float rest_ability = 0.0F;  // The posterior mean from the learner's other answers.
  float ability = 0.0F;       // The same from all of them.
  data::Choice choice;
  std::uint32_t group = 0;
  std::uint32_t position : 31 = 0;  // In Log::marks.all().
  std::uint32_t correct : 1 = 0;    // Full marks.
  float part_credit = 0.0F;         // The share of the marks that an answer earns if it is not.

  [[nodiscard]] double credit() const { return correct != 0 ? 1.0 : part_credit; }
};

struct ObservedLog {
  std::vector<std::vector<Observation>> items;  // Each item's responses, by rising rest_ability.
  std::vector<float> abilities;                 // Of the learners who have answers.
};

/// Turns the log from learners to items, for the `wanted` items.
[[nodiscard]] ObservedLog observe(const Log& log, const AbilityGrid& grid, const std::vector<bool>& wanted);

}  // namespace ogive::analytics

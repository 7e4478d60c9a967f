#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ogive/analytics/answers/log.hpp"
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

  explicit AbilityGrid(const Model& model)
      : table_(model.items, model.population, {.log_probabilities = true, .probabilities = true}) {}

  [[nodiscard]] static constexpr float node(std::size_t index) {
    return static_cast<float>(irt::Curve::kFirst) +
           static_cast<float>(irt::Curve::kSpacing) * static_cast<float>(index);
  }
  [[nodiscard]] const irt::Curve& chances_right(std::size_t item) const { return table_.probabilities(item).front(); }
  [[nodiscard]] Posterior posterior(std::span<const irt::Response> responses) const;
  /// What the learner's other answers say.
  [[nodiscard]] Posterior without(const Posterior& posterior, irt::Response response) const;

  /// Calls visit(part, learner, posterior) for each learner with answers; the parts run side by side.
  void for_each_learner(const irt::Responses& marks,
                        const std::function<void(std::size_t, std::size_t, const Posterior&)>& visit) const;

 private:
  irt::OutcomeTable table_;
};

/// One response, with what is known of the learner who gave it.
struct Observation {
  float rest_ability = 0.0F;  // The posterior mean from the learner's other answers.
  float ability = 0.0F;       // The same from all of them.
  data::Choice choice;
  std::uint32_t group = 0;
  std::uint32_t position : 31 = 0;  // In Log::marks.all().
  std::uint32_t correct : 1 = 0;
};

struct ObservedLog {
  std::vector<std::vector<Observation>> items;  // Each item's responses, by rising rest_ability.
  std::vector<float> abilities;                 // Of the learners who have answers.
};

/// Turns the log from learners to items, for the `wanted` items.
[[nodiscard]] ObservedLog observe(const Log& log, const AbilityGrid& grid, const std::vector<bool>& wanted);

}  // namespace ogive::analytics

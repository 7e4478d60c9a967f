#include "ogive/irt/fit/outcome_rows.hpp"

#include <algorithm>

#include "ogive/irt/item_model.hpp"

namespace ogive::irt::em {

OutcomeRows::OutcomeRows(const Responses& responses, std::span<const ItemPosterior> items) : responses_(responses) {
  for (const ItemPosterior& item : items) {
    first_rows_.push_back(size() + model_of(item).outcome_count(item));
  }
  if (size() == 2 * items.size()) {
    return;
  }
  renumbered_.emplace(size() / 2 + 1);
  std::vector<Response> answers;
  for (std::size_t learner = 0; learner < responses.learner_count(); ++learner) {
    answers.assign(responses.of(learner).begin(), responses.of(learner).end());
    for (Response& answer : answers) {
      const std::size_t row = first(answer.item()) + (answer.outcome() < count(answer.item()) ? answer.outcome() : 0);
      answer = {row / 2, row % 2 == 1};
    }
    renumbered_->add_learner(answers);
  }
}

}  // namespace ogive::irt::em

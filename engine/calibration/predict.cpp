#include "ogive/engine/calibration/predict.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/calibrated_bank.hpp"
#include "ogive/engine/first_attempts.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::engine {

std::vector<double> predict_answers(const Exam& exam, std::span<const data::LearnerItemPair> pairs) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto calibrated = exam.calibrated();
  const data::Bank& bank = *calibrated->bank;

  irt::Responses histories(bank.size());
  std::vector<std::vector<std::size_t>> pairs_by_learner;
  data::StringMap<std::size_t> numbers;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const auto [entry, added] = numbers.try_emplace(pairs[pair].learner, numbers.size());
    if (added) {
      const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), entry->first);
      histories.add_learner(
          learner ? marks_of(first_attempts(bank, data::load_history(exam.database(), bank, learner->row)))
                  : std::vector<irt::Response>{});
      pairs_by_learner.emplace_back();
    }
    pairs_by_learner[entry->second].push_back(pair);
  }

  std::vector<double> chances(pairs.size());
  irt::parallel_for(pairs_by_learner.size(), [&](std::size_t learner) {
    const irt::GridDistribution ability =
        irt::ability_posterior(calibrated->posteriors, histories.of(learner), calibrated->population());
    for (const std::size_t pair : pairs_by_learner[learner]) {
      const std::optional<data::ItemIndex> index = bank.find(pairs[pair].item);
      const irt::ItemPosterior& item = index ? calibrated->posteriors[*index] : calibrated->typical_item;
      chances[pair] = irt::chance_right(item, ability);
    }
  });
  return chances;
}

}  // namespace ogive::engine

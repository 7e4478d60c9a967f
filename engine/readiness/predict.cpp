#include "ogive/engine/readiness/predict.hpp"

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {

std::vector<double> predict_answers(const Exam& exam, std::span<const data::LearnerItemPair> pairs) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto calibrated = exam.calibrated();
  const data::Bank& bank = *calibrated->bank;

  const auto forecaster = exam.derived<Forecaster>();
  const HistoryReader reader(exam, bank);
  const data::Time now = exam.now();
  std::vector<analytics::CountedAnswers> histories;
  std::vector<std::vector<std::size_t>> pairs_by_learner;
  data::StringMap<std::size_t> numbers;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const auto [entry, added] = numbers.try_emplace(pairs[pair].learner, numbers.size());
    if (added) {
      const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), entry->first);
      histories.push_back(counted_answers(learner ? reader.read(learner->row) : History()));
      pairs_by_learner.emplace_back();
    }
    pairs_by_learner[entry->second].push_back(pair);
  }

  std::vector<double> chances(pairs.size());
  irt::parallel_for(pairs_by_learner.size(), [&](std::size_t learner) {
    const analytics::Belief belief(forecaster->model(), histories[learner], now);
    for (const std::size_t pair : pairs_by_learner[learner]) {
      const std::optional<data::ItemIndex> index = bank.find(pairs[pair].item);
      chances[pair] = index ? belief.chance_right(calibrated->posteriors[*index], forecaster->model().domain_of(*index))
                            : belief.chance_right(calibrated->typical_item, {});
    }
  });
  return chances;
}

}  // namespace ogive::engine

#include "ogive/engine/readiness/predict.hpp"

#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

/// Calls `predict` with each learner's number and stored history, which is empty for an unknown one.
template <typename Predict>
void for_each_history(const Exam& exam, const data::Bank& bank, std::span<const std::string> learners,
                      const Predict& predict) {
  constexpr std::size_t kBatch = 256;
  const HistoryReader reader(exam, bank);
  for (std::size_t first = 0; first < learners.size(); first += kBatch) {
    std::vector<History> histories;
    for (const std::string& name : learners.subspan(first, std::min(kBatch, learners.size() - first))) {
      const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), name);
      histories.push_back(learner ? reader.read(learner->row) : History());
    }
    irt::parallel_for(histories.size(), [&](std::size_t offset) { predict(first + offset, histories[offset]); });
  }
}

/// Items that the bank lacks are numbered on from its last.
std::vector<Attempt> attempts_in(const data::ResponseLog& log, const data::Bank& bank) {
  std::vector<data::ItemIndex> items;
  items.reserve(log.items.size());
  for (const std::string& id : log.items) {
    items.push_back(bank.find(id).value_or(static_cast<data::ItemIndex>(bank.size() + items.size())));
  }
  const data::Item unknown;
  std::vector<Attempt> attempts(log.rows.size());
  for (std::size_t number = 0; number < attempts.size(); ++number) {
    const data::ItemIndex item = items[log.rows.items()[number]];
    Attempt& attempt = attempts[number] = {response_in(log, number, bank, item)};
    attempt.speaks_of_learner = speaks_of_learner(item < bank.size() ? bank[item] : unknown, attempt);
    attempt.whole = item < bank.size() ? whole_answer(bank, attempt) : irt::Response(item, attempt.is_right());
  }
  return attempts;
}

}  // namespace

std::vector<double> predict_answers(const Exam& exam, std::span<const data::LearnerItemPair> pairs) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto forecaster = exam.derived<Forecaster>();
  const data::Bank& bank = forecaster->bank();
  const data::Time now = exam.now();
  std::vector<std::string> learners;
  std::vector<std::vector<std::size_t>> pairs_by_learner;
  data::StringMap<std::size_t> numbers;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const auto [entry, added] = numbers.try_emplace(pairs[pair].learner, numbers.size());
    if (added) {
      learners.push_back(pairs[pair].learner);
      pairs_by_learner.emplace_back();
    }
    pairs_by_learner[entry->second].push_back(pair);
  }

  std::vector<double> chances(pairs.size());
  for_each_history(exam, bank, learners, [&](std::size_t learner, const History& history) {
    const analytics::Belief belief(forecaster->model(), counted_answers(history), now);
    const Diary diary = diary_of(history);
    for (const std::size_t pair : pairs_by_learner[learner]) {
      const data::ItemIndex item = bank.find(pairs[pair].item).value_or(static_cast<data::ItemIndex>(bank.size()));
      chances[pair] = belief.chance_right(item, diary.recall(item, now));
    }
  });
  return chances;
}

std::vector<double> predict_in_order(const Exam& exam, const data::ResponseLog& log) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto forecaster = exam.derived<Forecaster>();
  const std::vector<Attempt> attempts = attempts_in(log, forecaster->bank());
  std::vector<std::vector<std::size_t>> rows_by_learner(log.learners.size());
  for (std::size_t row = 0; row < attempts.size(); ++row) {
    rows_by_learner[log.rows.learners()[row]].push_back(row);
  }

  std::vector<double> chances(attempts.size());
  for_each_history(exam, forecaster->bank(), log.learners, [&](std::size_t learner, const History& history) {
    analytics::Belief belief(forecaster->model(), counted_answers(history));
    Diary diary = diary_of(history);
    for (const std::size_t row : rows_by_learner[learner]) {
      const Attempt& attempt = attempts[row];
      const analytics::Recollection recollection = diary.recall(attempt.item, attempt.time);
      belief.wait_until(attempt.time);
      chances[row] = belief.chance_right(attempt.item, recollection);
      if (attempt.speaks_of_learner) {
        if (diary.starts_sitting(attempt)) {
          belief.begin_sitting(attempt.time);
        }
        belief.absorb(attempt.scored(), recollection);
      }
      diary.read(attempt);
    }
  });
  return chances;
}

}  // namespace ogive::engine

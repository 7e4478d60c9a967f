#include "ogive/engine/readiness/readiness.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/slices/late_forecasts.hpp"
#include "ogive/data/store/slices/slices.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/readiness/rows.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

Readiness assess_one(const Exam& exam, const data::Learner& learner, std::optional<int> calibration) {
  const auto forecaster = exam.derived<Forecaster>(calibration);
  return forecaster->assess(learner, counted_answers(load_history(exam, forecaster->bank(), learner.row)), exam.now());
}

/// Works in batches: while one thread reads the next batch from the database, the others forecast this one.
std::vector<Readiness> assess_many(const Exam& exam, std::span<const data::Learner> learners) {
  constexpr std::size_t kBatch = 2048;
  constexpr std::size_t kTask = 64;
  const auto forecaster = exam.derived<Forecaster>();
  const data::Time now = exam.now();
  const HistoryReader histories(exam, forecaster->bank());
  const auto read_batch = [&](std::size_t start) {
    std::vector<analytics::CountedAnswers> batch;
    for (std::size_t number = start; number < std::min(start + kBatch, learners.size()); ++number) {
      batch.push_back(counted_answers(histories.read(learners[number].row)));
    }
    return batch;
  };
  std::vector<Readiness> results(learners.size());
  std::vector<analytics::CountedAnswers> next = read_batch(0);
  for (std::size_t start = 0; start < learners.size(); start += kBatch) {
    const std::vector<analytics::CountedAnswers> batch = std::exchange(next, {});
    irt::parallel_for(1 + (batch.size() + kTask - 1) / kTask, [&](std::size_t task) {
      if (task == 0) {
        next = read_batch(start + kBatch);
        return;
      }
      for (std::size_t offset = (task - 1) * kTask; offset < std::min(task * kTask, batch.size()); ++offset) {
        results[start + offset] = forecaster->assess(learners[start + offset], batch[offset], now);
      }
    });
  }
  return results;
}

}  // namespace

Readiness estimate_readiness(const Exam& exam, std::string_view learner, std::optional<int> calibration) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return assess_one(exam, data::require_learner(exam.database(), exam.row(), learner), calibration);
}

Readiness record_readiness(const Exam& exam, std::string_view learner, std::optional<int> calibration) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  Readiness readiness = assess_one(exam, found, calibration);
  store_readiness(exam, {&found, 1}, {&readiness, 1});
  transaction.commit();
  return readiness;
}

std::vector<Readiness> estimate_all_readiness(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return assess_many(exam, data::load_learners(exam.database(), exam.row()));
}

std::vector<Readiness> record_all_readiness(const Exam& exam) {
  data::Database& database = exam.database();
  std::vector<data::Learner> learners;
  std::vector<Readiness> results;
  data::RowId newest = 0;
  {
    const data::Transaction snapshot(database, data::Transaction::read);
    learners = data::load_learners(database, exam.row());
    newest = data::newest_forecast(database);
    results = assess_many(exam, learners);
  }
  constexpr std::size_t kAtOnce = 64;
  data::Slices slices(database);
  for (std::size_t first = 0; first < learners.size(); first += kAtOnce) {
    slices.hold();
    std::vector<data::Learner> present;
    std::vector<Readiness> theirs;
    for (std::size_t number = first; number < std::min(first + kAtOnce, learners.size()); ++number) {
      // Meanwhile they may have been erased or merged, or have finished a session, whose row must stay their last.
      if (data::awaits_forecast(database, learners[number], newest)) {
        present.push_back(learners[number]);
        theirs.push_back(results[number]);
      }
    }
    if (!present.empty()) {
      store_readiness(exam, present, theirs);
    }
    slices.pause_if_due();
  }
  slices.release();
  return results;
}

}  // namespace ogive::engine

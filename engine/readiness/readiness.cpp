#include "ogive/engine/readiness/readiness.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/store/learners/forecasts.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

data::StoredScore stored_score(std::size_t answers, const irt::Range& score) {
  return {.answers = answers, .expected = score.value, .low = score.low, .high = score.high};
}

/// Stores forecasts that were made together, one for each of `learners`.
void store_readiness(const Exam& exam, std::span<const data::Learner> learners, std::span<const Readiness> results) {
  const analytics::Assumptions& assumptions = *results.front().assumptions;
  data::ForecastRun run{.exam = exam.row(),
                        .created_at = results.front().created_at,
                        .calibration = assumptions.calibration,
                        .questions = assumptions.rule.questions,
                        .pass_mark = {.low = assumptions.rule.mark_low, .high = assumptions.rule.mark_high}};
  for (const analytics::ExamDomain& domain : assumptions.domains) {
    run.domains.push_back(domain.name);
  }
  data::save_forecasts(exam.database(), run, results.size(), [&](std::size_t number, data::StoredForecast& stored) {
    const analytics::Forecast& forecast = results[number].forecast;
    stored.learner = learners[number].row;
    stored.ability = forecast.ability;
    stored.ability_se = forecast.ability_se;
    stored.pass_probability = forecast.pass_probability;
    stored.verdict = analytics::name_of(forecast.verdict);
    stored.score = stored_score(forecast.answers, forecast.score);
    stored.domains.clear();
    for (const analytics::DomainForecast& domain : forecast.domains) {
      stored.domains.push_back(stored_score(domain.answers, domain.score));
    }
  });
}

Readiness assess_one(const Exam& exam, const data::Learner& learner, std::optional<int> calibration) {
  const auto forecaster = exam.derived<Forecaster>(calibration);
  const std::vector<data::Response> history = data::load_history(exam.database(), forecaster->bank(), learner.row);
  auto shown_keys = data::load_shown_keys(exam.database(), forecaster->bank(), learner.row);
  return forecaster->assess(learner, forecaster->sift(history, shown_keys[learner.row]), exam.now());
}

/// Works in batches: while one thread reads the next batch from the database, the others forecast this one.
std::vector<Readiness> assess_many(const Exam& exam, std::span<const data::Learner> learners) {
  constexpr std::size_t kBatch = 2048;
  constexpr std::size_t kTask = 64;
  const auto forecaster = exam.derived<Forecaster>();
  const data::Time now = exam.now();
  const auto shown_keys = data::load_shown_keys(exam.database(), forecaster->bank());
  const auto read_batch = [&](std::size_t start) {
    std::vector<SiftedHistory> batch;
    for (std::size_t number = start; number < std::min(start + kBatch, learners.size()); ++number) {
      const auto shown = shown_keys.find(learners[number].row);
      batch.push_back(forecaster->sift(data::load_history(exam.database(), forecaster->bank(), learners[number].row),
                                       shown == shown_keys.end() ? std::span<const data::ShownKey>() : shown->second));
    }
    return batch;
  };
  std::vector<Readiness> results(learners.size());
  std::vector<SiftedHistory> next = read_batch(0);
  for (std::size_t start = 0; start < learners.size(); start += kBatch) {
    const std::vector<SiftedHistory> batch = std::exchange(next, {});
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
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const std::vector<data::Learner> learners = data::load_learners(exam.database(), exam.row());
  std::vector<Readiness> results = assess_many(exam, learners);
  if (!results.empty()) {
    store_readiness(exam, learners, results);
  }
  transaction.commit();
  return results;
}

}  // namespace ogive::engine

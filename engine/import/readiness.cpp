#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <unordered_map>

#include "ogive/data/store/learners/forecasts.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/tables/layouts/readiness_table.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

struct NewEstimate {
  data::RowId learner = 0;
  const data::ReadinessRow* row = nullptr;
};

auto run_of(const data::ReadinessRow& row) {
  return std::tie(row.created_at, row.calibration, row.questions, row.pass_mark, row.domain_names);
}

/// Each stored estimate accounts for one row, since two can be made within a second.
std::vector<NewEstimate> find_new_estimates(const Exam& exam, const std::string& file,
                                            const std::vector<data::ReadinessRow>& rows, ImportProgress& progress) {
  std::unordered_map<data::RowId, data::ForecastChances> stored_by_learner;
  std::vector<NewEstimate> news;
  for (const data::ReadinessRow& row : rows) {
    const data::RowId learner = data::ensure_learner(exam.database(), exam.row(), row.learner).row;
    const auto [entry, first] = stored_by_learner.try_emplace(learner);
    data::ForecastChances& stored = entry->second;
    if (first) {
      stored = data::load_forecast_chances(exam.database(), learner);
    }
    const auto [match, end] = stored.equal_range({row.created_at, row.calibration, row.score.answers});
    if (match == end) {
      news.push_back({learner, &row});
      continue;
    }
    constexpr double kRounding = 0.005;  // A spreadsheet may have kept only two decimals.
    if (std::abs(match->second - row.pass_probability) > kRounding) {
      progress.reading.problems.warn({file, row.line},
                                     "this estimate is stored with another pass_probability, which stays as it is.");
    }
    stored.erase(match);
    ++progress.unchanged;
  }
  return news;
}

void store_estimates(const Exam& exam, std::span<const NewEstimate> news) {
  while (!news.empty()) {
    const data::ReadinessRow& first = *news.front().row;
    const auto in_run = [&](const NewEstimate& estimate) { return run_of(*estimate.row) == run_of(first); };
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(news, in_run) - news.begin());
    const data::ForecastRun run{.exam = exam.row(),
                                .created_at = first.created_at,
                                .calibration = first.calibration,
                                .imported = true,
                                .questions = first.questions,
                                .pass_mark = first.pass_mark,
                                .domains = first.domain_names};
    data::save_forecasts(exam.database(), run, count, [&](std::size_t number, data::StoredForecast& stored) {
      const data::ReadinessRow& row = *news[number].row;
      stored = {.learner = news[number].learner,
                .ability = row.ability,
                .ability_se = row.ability_se,
                .pass_probability = row.pass_probability,
                .verdict = row.verdict,
                .score = row.score,
                .domains = row.domain_scores};
    });
    news = news.subspan(count);
  }
}

}  // namespace

StoreStep prepare_readiness(InputFiles files, data::Reading& reading) {
  auto read = read_each(std::move(files), reading, data::read_readiness);
  return [read](const Exam& exam, ImportProgress& progress) {
    for (std::size_t file = 0; file < read->size(); ++file) {
      const std::vector<NewEstimate> news =
          find_new_estimates(exam, progress.reading.layouts[file].file, (*read)[file], progress);
      store_estimates(exam, news);
      progress.added += news.size();
    }
  };
}

}  // namespace ogive::engine

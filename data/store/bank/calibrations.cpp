#include "ogive/data/store/bank/calibrations.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

// Each list of columns stands beside the fields that it is read into and written from.

constexpr std::string_view kSummaryColumns =
    "number, created_at, model, basis, converged, items, learners, responses, votes, ability_mean, ability_sd, "
    "scale_settled, discrimination_log_sd, voter_offset, vote_worth, evidence_revision, domain_sd, topic_sd, "
    "sitting_gain, sitting_sd, monthly_sd, real_results, exam_gap, exam_gap_se";

void with_summary_fields(auto& s, auto use) {
  use(s.number, s.created_at, s.model, s.basis, s.converged, s.items, s.learners, s.responses, s.votes, s.ability_mean,
      s.ability_sd, s.scale_settled, s.discrimination_log_sd, s.voter_offset, s.vote_worth, s.evidence_revision,
      s.domain_sd, s.topic_sd, s.sitting_gain, s.sitting_sd, s.monthly_sd, s.real_results, s.exam_gap, s.exam_gap_se);
}

constexpr std::string_view kParameterColumns =
    "a, b, c, a_se, b_se, intercept_se, covariance, p_correct, p_low, p_high, responses, votes, anchor, key, "
    "step_model, steps, wrong_answers, options_fingerprint";

void with_parameter_fields(auto& p, auto use) {
  use(p.a, p.b, p.c, p.a_se, p.b_se, p.intercept_se, p.covariance, p.p_correct, p.p_low, p.p_high, p.responses, p.votes,
      p.anchor, p.key, p.step_model, p.steps, p.wrong_answers, p.options_fingerprint);
}

std::string insert_statement(std::string_view table, const std::string& columns) {
  const std::vector<std::string> marks(split(columns, ',').size(), "?");
  return fmt::format("INSERT INTO {} ({}) VALUES ({})", table, columns, join(marks, ", "));
}

CalibrationSummary read_summary(const Query& query) {
  CalibrationSummary summary;
  with_summary_fields(summary, [&](auto&... fields) { query.read(fields...); });
  return summary;
}

RowId calibration_row(Database& database, RowId exam, int number) {
  const auto row =
      select_value<RowId>(database, "SELECT id FROM calibrations WHERE exam_id = ? AND number = ?", exam, number);
  if (!row) {
    throw Error::not_found(fmt::format("there is no calibration {}", number)).with(Remedy::list_calibrations);
  }
  return *row;
}

/// Reads into `place_of(row)` the parameters of the items that are "IN", or "NOT IN", the bank.
void for_each_parameters(Database& database, RowId calibration, std::string_view relation, const Bank& bank,
                         const auto& place_of) {
  Query items(database,
              fmt::format("SELECT item_id, {} FROM item_parameters WHERE calibration_id = ? "
                          "AND item_id {} (SELECT value FROM json_each(?)) "
                          "AND meaning = (SELECT meaning FROM items WHERE id = item_id)",
                          kParameterColumns, relation),
              calibration, rows_json(bank));
  while (items.next()) {
    auto item = items.get<RowId>(0);
    with_parameter_fields(place_of(item), [&](auto&... fields) { items.read(item, fields...); });
  }
}

}  // namespace

std::vector<CalibrationSummary> list_calibrations(Database& database, RowId exam) {
  std::vector<CalibrationSummary> summaries;
  Query query(database, fmt::format("SELECT {} FROM calibrations WHERE exam_id = ? ORDER BY number", kSummaryColumns),
              exam);
  while (query.next()) {
    summaries.push_back(read_summary(query));
  }
  return summaries;
}

Calibration load_calibration(Database& database, const Bank& bank, int number) {
  const RowId row = calibration_row(database, bank.exam(), number);
  Query summary(database, fmt::format("SELECT {} FROM calibrations WHERE id = ?", kSummaryColumns), row);
  summary.next();
  Calibration calibration{.summary = read_summary(summary)};
  for (Query rates(database, "SELECT name, value FROM learner_rates WHERE calibration_id = ?", row); rates.next();) {
    calibration.summary.learner_rates[rates.get<std::string>(0)] = rates.get<double>(1);
  }
  calibration.items.resize(bank.size());
  for_each_parameters(database, row, "IN", bank,
                      [&](RowId item) -> ItemParameters& { return calibration.items[bank.index_of(item)].emplace(); });
  return calibration;
}

std::vector<ItemParameters> load_other_parameters(Database& database, const Bank& bank, int number) {
  std::vector<ItemParameters> others;
  for_each_parameters(database, calibration_row(database, bank.exam(), number), "NOT IN", bank,
                      [&](RowId /*item*/) -> ItemParameters& { return others.emplace_back(); });
  return others;
}

bool calibrates_every_item(Database& database, RowId exam, int number) {
  return !select_value<int>(database,
                            "SELECT 1 FROM items WHERE exam_id = ? AND NOT EXISTS (SELECT 1 FROM item_parameters "
                            "WHERE calibration_id = ? AND item_id = items.id AND meaning = items.meaning)",
                            exam, calibration_row(database, exam, number))
              .has_value();
}

int save_calibration(Database& database, const Bank& bank, const Calibration& calibration) {
  CalibrationSummary summary = calibration.summary;
  summary.number =
      1 +
      select_value<int>(database, "SELECT max(number) FROM calibrations WHERE exam_id = ?", bank.exam()).value_or(0);
  RowId row = 0;
  with_summary_fields(summary, [&](const auto&... fields) {
    row = insert(database, insert_statement("calibrations", fmt::format("exam_id, {}", kSummaryColumns)), bank.exam(),
                 fields...);
  });
  for (const auto& [name, value] : summary.learner_rates) {
    execute(database, "INSERT INTO learner_rates (calibration_id, name, value) VALUES (?, ?, ?)", row, name, value);
  }
  Query add(database, insert_statement("item_parameters",
                                       fmt::format("calibration_id, item_id, meaning, {}", kParameterColumns)));
  for (ItemIndex item = 0; item < calibration.items.size(); ++item) {
    if (const std::optional<ItemParameters>& parameters = calibration.items[item]) {
      const auto meaning = select_value<int>(database, "SELECT meaning FROM items WHERE id = ?", bank.row_of(item));
      with_parameter_fields(*parameters,
                            [&](const auto&... fields) { add.bind(row, bank.row_of(item), meaning, fields...); });
      add.run();
    }
  }
  activate_calibration(database, bank.exam(), summary.number);
  return summary.number;
}

void activate_calibration(Database& database, RowId exam, int number) {
  calibration_row(database, exam, number);
  execute(database, "UPDATE exams SET active_calibration = ? WHERE id = ?", number, exam);
}

}  // namespace ogive::data

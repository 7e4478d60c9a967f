#include "ogive/engine/import/export.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/banks/write_bank.hpp"
#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/learners/forecasts.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/listings.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/tables/layouts/readiness_table.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/learners/histories.hpp"

namespace ogive::engine {
namespace {

Export export_listing(const Exam& exam, void (*list)(data::Database&, data::RowId, const data::RowVisitor&)) {
  Export file;
  list(exam.database(), exam.row(), [&](std::span<const std::string> cells) {
    file.count += file.bytes.empty() ? 0U : 1U;
    data::append_csv_row(file.bytes, cells);
  });
  return file;
}

}  // namespace

Export export_questions(const Exam& exam, QuestionFormat format) {
  const auto bank = exam.bank();
  if (format == QuestionFormat::csv) {
    return {data::write_question_table(bank->items()), bank->size()};
  }
  std::ostringstream out;
  if (format == QuestionFormat::json) {
    data::write_json_bank(bank->items(), out);
    return {std::move(out).str(), bank->size()};
  }
  data::write_moodle_xml(bank->items(), out, takes_any_order);
  return {std::move(out).str(),
          static_cast<std::size_t>(std::ranges::count(bank->items(), false, &data::Item::is_bare))};
}

Export export_responses(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  Export file{.bytes = "learner,item,correct,answer,time,seconds,group\n"};
  const HistoryReader histories(exam, *bank);
  for (const data::Learner& learner : data::load_learners(exam.database(), exam.row())) {
    for (const Attempt& attempt : histories.read(learner.row).attempts) {
      data::append_csv_row(file.bytes, {learner.name, (*bank)[attempt.item].id, attempt.is_right() ? "1" : "0",
                                        attempt.answer.letters(), attempt.time ? data::format_time(*attempt.time) : "",
                                        attempt.seconds ? fmt::format("{}", *attempt.seconds) : "", learner.group});
      ++file.count;
    }
  }
  return file;
}

Export export_parameters(const Exam& exam, ParameterFormat format) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const auto calibrated = exam.calibrated();
  Export file{.bytes = format == ParameterFormat::csv    ? "item,a,b,c,domain\n"
                       : format == ParameterFormat::catr ? "item,a,b,c,d\n"
                                                         : "item,a1,d,g,u\n"};
  for (std::size_t item = 0; item < calibrated->calibration.items.size(); ++item) {
    if (const std::optional<data::ItemParameters>& parameters = calibrated->calibration.items[item]) {
      const double second = format == ParameterFormat::mirt ? 0.0 - parameters->a * parameters->b : parameters->b;
      data::append_csv_row(
          file.bytes, {(*bank)[item].id, data::csv_number(parameters->a), data::csv_number(second),
                       data::csv_number(parameters->c), format == ParameterFormat::csv ? (*bank)[item].domain : "1"});
      ++file.count;
    }
  }
  return file;
}

Export export_blueprint(const Exam& exam) { return {data::write_blueprint(exam.bank()->blueprint), 1}; }

Export export_votes(const Exam& exam) { return export_listing(exam, data::list_votes); }

Export export_outcomes(const Exam& exam) { return export_listing(exam, data::list_outcomes); }

Export export_readiness(const Exam& exam) {
  Export file{.bytes = fmt::format("{}\n", data::kReadinessHeader)};
  data::for_each_forecast(exam.database(), exam.row(), [&](const data::ReadinessRow& row) {
    data::append_readiness_row(file.bytes, row);
    ++file.count;
  });
  return file;
}

}  // namespace ogive::engine

#include "ogive/engine/import/export.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/banks/write_bank.hpp"
#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/learners/forecasts.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/listings.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/tables/layouts/readiness_table.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/history/history.hpp"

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
  const data::Bank bank = data::with_pictures(exam.database(), *exam.bank());
  if (format == QuestionFormat::csv) {
    return {data::write_question_table(bank.items(), bank.passages), bank.size()};
  }
  std::ostringstream out;
  if (format == QuestionFormat::json) {
    data::write_json_bank(bank.items(), out, bank.passages);
    return {std::move(out).str(), bank.size()};
  }
  data::write_moodle_xml(bank.items(), out, takes_any_order, bank.passages);
  return {std::move(out).str(),
          static_cast<std::size_t>(std::ranges::count(bank.items(), false, &data::Item::is_bare))};
}

Export export_responses(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  bool has_scores = false;
  for (std::size_t item = 0; item < bank->size(); ++item) {
    has_scores = has_scores || bank->max_score(item) > 1;
  }
  Export file{
      .bytes = fmt::format("learner,item,correct,answer,time,seconds,group{}\n", has_scores ? ",score,max_score" : "")};
  for (const data::Learner& learner : data::load_learners(exam.database(), exam.row())) {
    for (const Attempt& attempt :
         label_history(*bank, data::load_stored_responses(exam.database(), *bank, learner.row)).attempts) {
      // An answer that no longer fits its question could not be imported again, so it has only its mark.
      const data::Choice chosen = attempt.superseded ? data::Choice() : attempt.answer;
      const bool is_typed =
          !attempt.superseded && !attempt.typed.empty() && bank->mark(attempt.item, {}, attempt.typed);
      data::append_csv_row(file.bytes, {learner.name, (*bank)[attempt.item].id, attempt.is_right() ? "1" : "0",
                                        is_typed ? attempt.typed : chosen.letters(),
                                        attempt.time ? data::format_time(*attempt.time) : "",
                                        attempt.seconds ? fmt::format("{}", *attempt.seconds) : "", learner.group});
      if (has_scores) {
        const int top = bank->max_score(attempt.item);
        file.bytes.pop_back();
        file.bytes += fmt::format(",{},{}\n", data::score_of(attempt.outcome, top), top);
      }
      ++file.count;
    }
  }
  return file;
}

Export export_blueprint(const Exam& exam) { return {data::write_blueprint(exam.bank()->blueprint), 1}; }

Export export_attributes(const Exam& exam) {
  const auto bank = exam.bank();
  std::set<std::string> names;
  for (const data::Item& item : bank->items()) {
    for (const auto& [name, value] : item.attributes) {
      names.insert(name);
    }
    if (!item.passage.empty()) {
      names.insert("passage");
    }
  }
  if (names.empty()) {
    names.insert("passage");  // A table of ids alone would not import again.
  }
  std::vector<std::string> cells{"id"};
  cells.insert(cells.end(), names.begin(), names.end());
  Export file{.count = bank->size()};
  data::append_csv_row(file.bytes, cells);
  for (const data::Item& item : bank->items()) {
    cells = {item.id};
    for (const std::string& name : names) {
      cells.emplace_back(name == "passage" ? item.passage : data::imported_attribute(item, name));
    }
    data::append_csv_row(file.bytes, cells);
  }
  return file;
}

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

#include <cmath>

#include "ogive/analytics/paper/paper.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/shown_text.hpp"
#include "ogive/engine/exam/equating.hpp"
#include "ogive/engine/forms/forms.hpp"
#include "ogive/engine/session/form_sitting.hpp"
#include "ogive/engine/session/part_answers.hpp"

namespace ogive::engine {
namespace {

analytics::PaperQuestion paper_question(const data::Bank& bank, data::ItemIndex index,
                                        const data::SessionRules& rules) {
  const data::Item& item = bank[index];
  analytics::PaperQuestion question{.item = &item,
                                    .passage = bank.passage_of(index),
                                    .max_score = bank.max_score(index),
                                    .points = bank.points(index)};
  const std::vector<QuestionPart> shown = present_parts(item, rules);
  const std::vector<ReviewedPart> keys = review_parts(item, rules, "");
  question.parts.reserve(shown.size());
  for (std::size_t place = 0; place < shown.size(); ++place) {
    question.parts.push_back(
        {shown[place].kind, shown[place].prompt, shown[place].choices, keys[place].accepted, keys[place].max_score});
  }
  return question;
}

/// The fewest that pass once they are equated: whole points, or hundredths if a mark can be worth a fraction.
double points_to_pass(const ItemPool& pool, const ItemList& items) {
  const data::Bank& bank = pool.bank();
  double total = 0.0;
  double step = 1.0;
  for (const data::ItemIndex item : items) {
    total += bank.points(item);
    step = std::fmod(bank.points(item), bank.max_score(item)) == 0.0 ? step : 0.01;
  }
  double fails = -1.0;
  double passes = std::round(total / step);
  while (passes - fails > 1.0) {
    const double middle = std::floor((fails + passes) / 2.0);
    const double share = equated_share(pool, items, middle * step / total);
    (analytics::is_pass(bank.blueprint, share, 1.0) ? passes : fails) = middle;
  }
  return passes * step;
}

}  // namespace

std::string print_form(const Exam& exam, std::string_view name) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Form form = data::require_form(exam.database(), *exam.bank(), name);
  const auto pool = exam.derived<ItemPool>();
  const data::Bank& bank = pool->bank();
  const ItemList items = questions_to_sit(bank, form);
  analytics::Paper paper{.exam = exam.name(),
                         .form = form.name,
                         .minutes = minutes_to_sit(bank.blueprint, form),
                         .points_to_pass = points_to_pass(*pool, items),
                         .pass_mark = analytics::middle_mark(analytics::pass_rule_of(bank.blueprint)),
                         .pass_mark_assumed = !bank.blueprint.pass_mark,
                         .notes = left_out_warnings(form, items.size()),
                         .read_text = shown_text};
  // Every print of a form shuffles alike, so that one key fits them all.
  const data::SessionRules rules{.seed = static_cast<std::uint64_t>(form.created_at)};
  paper.questions.reserve(items.size());
  const std::vector<data::RowId> rows = data::vector_of(items, [&](data::ItemIndex item) { return bank.row_of(item); });
  const data::Bank printed = data::with_pictures(exam.database(), data::load_bank(exam.database(), exam.row(), rows));
  for (const data::RowId row : rows) {
    paper.questions.push_back(paper_question(printed, printed.index_of(row), rules));
  }
  return analytics::paper_html(paper);
}

}  // namespace ogive::engine

#include "ogive/engine/forms/form_report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/engine/exam/equating.hpp"
#include "ogive/engine/exam/parallel_forms.hpp"
#include "ogive/engine/exam/specification/broken_rules.hpp"
#include "ogive/engine/session/present.hpp"

namespace ogive::engine {
namespace {

/// A form of another length is held to the counts in proportion.
void add_form_problems(const RealExam& exam, const data::Form& form, FormReport& report) {
  const auto length = static_cast<int>(form.items.size());
  report.broken_rules = broken_rules(exam, form.items, length);
  if (!report.broken_rules.empty()) {
    report.problems.push_back("It does not meet the blueprint: " + data::join(report.broken_rules, "; ") + ".");
  }
  if (exam.bank().blueprint.questions && !exam.is_full_length(length)) {
    report.problems.push_back(fmt::format("Its length is {}, and the real exam's {}.", length, exam.length()));
  }
  for (const data::ItemStatus status : {data::ItemStatus::retired, data::ItemStatus::held}) {
    std::vector<std::string> ids;
    for (const FormQuestion& question : report.questions) {
      if (question.status == status) {
        ids.push_back(question.id);
      }
    }
    if (!ids.empty()) {
      report.problems.push_back(fmt::format("Sittings leave out its {}: {}.",
                                            data::count_of(ids.size(), fmt::format("{} question", name_of(status))),
                                            data::join(ids, ", ")));
    }
  }
}

/// The widest gap between two forms' expected shares at one level.
double difficulty_spread(const ItemPool& pool, const std::vector<data::Form>& forms) {
  double spread = 0.0;
  for (const double level : kFormLevels) {
    double lowest = 1.0;
    double highest = 0.0;
    for (const data::Form& form : forms) {
      if (const ItemList active = form.active_items(pool.bank()); !active.empty()) {
        const double share = expected_share(pool, active, level);
        lowest = std::min(lowest, share);
        highest = std::max(highest, share);
      }
    }
    spread = std::max(spread, highest - lowest);
  }
  return spread;
}

}  // namespace

FormReporter::FormReporter(const Exam& exam) : exam_(exam), forms_(data::load_forms(exam.database(), *exam.bank())) {
  for (std::size_t form = 0; form < forms_.size(); ++form) {
    for (const data::ItemIndex item : forms_[form].items) {
      forms_by_item_[item].push_back(form);
    }
  }
}

FormReport FormReporter::report(const data::Form& form) const {
  const auto pool = exam_.derived<ItemPool>();
  FormReport made{.name = form.name, .created_at = form.created_at};
  for (const data::ItemIndex index : form.items) {
    const data::Item& item = pool->bank()[index];
    FormQuestion& question = made.questions.emplace_back(FormQuestion{item.id, item.text, item.domain, item.status});
    for (const std::size_t other : forms_by_item_.at(index)) {
      if (forms_[other].row != form.row) {
        question.shared_with.push_back(forms_[other].name);
      }
    }
    made.shared += question.shared_with.empty() ? 0 : 1;
  }
  if (const ItemList active = form.active_items(pool->bank()); !active.empty()) {
    for (const double level : kFormLevels) {
      made.expected.push_back({level, expected_share(*pool, active, level)});
    }
  }
  add_form_problems(pool->real_exam(), form, made);
  add_results(made);
  return made;
}

void FormReporter::add_results(FormReport& report) const {
  const auto bank = exam_.bank();
  const std::vector<data::RowId> sessions = data::first_sessions_on_form(exam_.database(), exam_.row(), report.name);
  report.learners = sessions.size();
  double shares = 0.0;
  double equated_shares = 0.0;
  double scored = 0.0;
  for (const data::RowId row : sessions) {
    const SessionScore score =
        summarise_session(exam_, *bank, data::load_session(exam_.database(), *bank, row).value()).score.value();
    if (score.withheld > 0) {  // Its score is not whole until its learner's other exam ends.
      continue;
    }
    scored += 1.0;
    shares += score.max_points > 0.0 ? score.points / score.max_points : 0.0;
    equated_shares += score.equated_share.value_or(0.0);
  }
  if (scored > 0.0) {
    report.mean_share = shares / scored;
    report.mean_equated_share = equated_shares / scored;
  }
}

FormList FormReporter::list_newest(std::size_t count) const {
  constexpr double kEquallyHard = 0.02;
  FormList list;
  for (std::size_t at = forms_.size() - std::min(count, forms_.size()); at < forms_.size(); ++at) {
    list.forms.push_back(report(forms_[at]));
  }
  if (const double spread = forms_.empty() ? 0.0 : difficulty_spread(*exam_.derived<ItemPool>(), forms_);
      spread > kEquallyHard) {
    list.warnings.push_back(fmt::format(
        "The exam's forms differ in difficulty: one learner's expected scores are up to {:.1f} points in 100 apart. "
        "Results allow for that.",
        100.0 * spread));
  }
  return list;
}

}  // namespace ogive::engine

#include "ogive/engine/audit/examination.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/engine/audit/surroundings.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/files/fit_log.hpp"
#include "ogive/engine/learners/first_attempts.hpp"
#include "ogive/irt/models/named_models.hpp"

namespace ogive::engine {
namespace {

namespace audit = analytics::audit;

/// The checks compare words, and know no markup.
std::vector<data::Item> in_bare_words(std::vector<data::Item> items) {
  for (data::Item& item : items) {
    item.text = {data::bare_words(item.text)};
    for (data::Option& option : item.options) {
      option.text = {data::bare_words(option.text)};
    }
    for (data::Part& part : item.parts) {  // Their choices stay as they are, since stored answers quote them.
      part.prompt = {data::bare_words(part.prompt)};
    }
  }
  return items;
}

audit::ExamTarget exam_target_of(const data::Bank& bank) {
  // A small bank without a blueprint is not told to fill an exam that nobody asked for.
  const int assumed = std::clamp(static_cast<int>(bank.size() / 2), 1, data::Blueprint::kAssumedQuestions);
  return {.domains = data::domain_shares(bank),
          .questions = bank.blueprint.questions.value_or(assumed),
          .pass_mark = middle_mark(analytics::pass_rule_of(bank.blueprint))};
}

int parameters_per_item(std::string_view model) {
  return irt::named_model(irt::parse_model(model).value_or(irt::Model::two_pl)).parameters_per_item();
}

bool is_too_thin_to_fit(const irt::Responses& marks) {
  constexpr std::size_t kFewestLearners = 20;
  std::size_t learners = 0;
  for (std::size_t learner = 0; learner < marks.learner_count() && learners < kFewestLearners; ++learner) {
    learners += marks.of(learner).empty() ? 0 : 1;
  }
  return learners < kFewestLearners;
}

/// Chooses the curves to judge by, and notes in `examination` where they come from.
std::optional<analytics::Model> choose_curves(Examination& examination, const CalibratedBank* active, bool covers_log,
                                              std::int64_t evidence_revision, const irt::Responses& marks) {
  if (active != nullptr) {
    const data::CalibrationSummary& summary = active->calibration.summary;
    const bool knows_more = (summary.votes > 0 || summary.basis == "imported") && is_too_thin_to_fit(marks);
    if (marks.size() == 0 || knows_more || (covers_log && summary.evidence_revision == evidence_revision)) {
      examination.calibration = summary.number;
      examination.model = summary.model;
      return analytics::Model{active->posteriors, active->population(), parameters_per_item(summary.model)};
    }
  }
  if (marks.size() == 0) {
    return std::nullopt;
  }
  LogFit fitted =
      fit_log(marks, {.tolerance = 1e-3, .exact_errors = false, .forms = forms_of(*examination.bank, marks)});
  examination.model = irt::name_of(fitted.model);
  return analytics::Model{std::move(fitted.fit.items), fitted.fit.population, parameters_per_item(examination.model)};
}

audit::Finding describe_reports(std::size_t item, const std::vector<data::ItemReport>& reports) {
  audit::Finding finding{.index = item,
                         .flag = analytics::AuditFlag::reported,
                         .severity = reports.size() >= 3 ? analytics::Severity::high : analytics::Severity::medium,
                         .rank = static_cast<double>(reports.size()),
                         .message = fmt::format("{} reported it as wrong.", data::count_of(reports.size(), "learner")),
                         .advice = "Check the question and its key. Fix it, or dismiss this if it is right."};
  int quotes = 0;
  for (const data::ItemReport& report : reports) {
    if (!report.comment.empty() && ++quotes <= 3) {
      finding.message += fmt::format(" {}: \"{}\"", report.learner, report.comment);
    }
  }
  return finding;
}

bool rests_on_whole_log(const Exam& exam, const data::CalibrationSummary& summary) {
  return summary.basis == "imported" ? data::calibrates_every_item(exam.database(), exam.row(), summary.number)
                                     : summary.basis.ends_with("logs");
}

/// An item that the calibration lacks is taken to be typical of all that it has, so only then are the others read.
std::unique_ptr<const CalibratedBank> calibrated_part(const Exam& exam, const std::shared_ptr<const data::Bank>& part,
                                                      int number) {
  data::Calibration calibration = data::load_calibration(exam.database(), *part, number);
  auto calibrated = std::make_unique<const CalibratedBank>(part, calibration);
  for (std::size_t item = 0; item < part->size(); ++item) {
    if (!calibrated->covers(item)) {
      std::ranges::move(data::load_other_parameters(exam.database(), *part, number),
                        std::back_inserter(calibration.items));
      return std::make_unique<const CalibratedBank>(part, std::move(calibration));
    }
  }
  return calibrated;
}

/// Reads within the snapshot, and ends it before the analysis.
Examination examine(const Exam& exam, std::shared_ptr<const data::Bank> items, const CalibratedBank* active,
                    data::Transaction& snapshot) {
  data::Database& database = exam.database();
  Examination examination{.bank = std::move(items)};
  const data::Bank& bank = *examination.bank;
  const bool covers_log = active != nullptr && rests_on_whole_log(exam, active->calibration.summary);
  const std::int64_t revision = data::load_exam_state(database, exam.row()).evidence_revision;
  const analytics::Log log = load_first_attempts(exam, bank, {.times_and_groups = true, .typed_answers = true});
  std::vector<data::Tally> tallies = data::load_tallies(database, bank);
  examination.dismissals = data::load_dismissals(database, bank);
  examination.reports.resize(bank.size());
  for (data::ItemReport& report : data::load_item_reports(database, bank)) {
    examination.reports[report.item].push_back(std::move(report));
  }
  snapshot.commit();

  std::optional<analytics::Model> model = choose_curves(examination, active, covers_log, revision, log.marks);
  examination.health =
      audit::check_bank(in_bare_words(bank.items()), std::move(tallies), log, std::move(model), exam_target_of(bank));
  for (std::size_t item = 0; item < bank.size(); ++item) {
    if (bank[item].is_retired()) {
      continue;
    }
    if (!examination.reports[item].empty()) {
      examination.health.findings.push_back(describe_reports(item, examination.reports[item]));
    }
    if (const std::string how = data::giveaway_in(bank[item]); !how.empty()) {
      examination.health.findings.push_back(
          {.index = item,
           .flag = analytics::AuditFlag::key_given_away,
           .severity = analytics::Severity::high,
           .message = fmt::format("A learner can see the answer, since {}.", how),
           .advice = "Correct the file and import it again, or dismiss this if the text belongs there."});
    }
  }
  audit::sort_worst_first(examination.health.findings);
  return examination;
}

}  // namespace

bool Examination::is_dismissed(const audit::Finding& finding) const {
  return dismissals.contains({static_cast<data::ItemIndex>(finding.index), std::string(name_of(finding.flag))});
}

std::optional<data::ItemParameters> Examination::parameters(data::ItemIndex item) const {
  if (!health.model) {
    return std::nullopt;
  }
  data::ItemParameters found = to_parameters(health.model->items[item], health.model->population);
  found.options_fingerprint = data::fingerprint_of_options((*bank)[item]);
  return found;
}

Examination examine_bank(const Exam& exam) {
  data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto active = exam.active_calibration() ? exam.calibrated() : nullptr;
  return examine(exam, exam.bank(), active.get(), snapshot);
}

Examination examine_item(const Exam& exam, std::string_view id) {
  data::Database& database = exam.database();
  data::Transaction snapshot(database, data::Transaction::read);
  const auto bank =
      std::make_shared<const data::Bank>(load_surroundings(exam, data::require_item_row(database, exam.row(), id)));
  const std::optional<int> number = exam.active_calibration();
  const auto active = number ? calibrated_part(exam, bank, *number) : nullptr;
  return examine(exam, bank, active.get(), snapshot);
}

}  // namespace ogive::engine

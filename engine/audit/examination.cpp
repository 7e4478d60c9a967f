#include "ogive/engine/audit/examination.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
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
std::optional<analytics::Model> choose_curves(Examination& examination, const CalibratedBank* active,
                                              std::int64_t evidence_revision, const irt::Responses& marks) {
  if (active != nullptr) {
    const data::CalibrationSummary& summary = active->calibration.summary;
    const bool covers_log =
        summary.basis == "imported"
            ? std::ranges::all_of(active->calibration.items, [](const auto& item) { return item.has_value(); })
            : summary.basis.ends_with("logs");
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
  data::Database& database = exam.database();
  data::Transaction snapshot(database, data::Transaction::read);
  Examination examination{.bank = exam.bank()};
  const data::Bank& bank = *examination.bank;
  const auto active = exam.active_calibration() ? exam.calibrated() : nullptr;
  const std::int64_t revision = data::load_exam_state(database, exam.row()).evidence_revision;
  const analytics::Log log = load_first_attempts(exam, {.times_and_groups = true, .typed_answers = true});
  std::vector<data::Tally> tallies = data::load_tallies(database, bank);
  examination.dismissals = data::load_dismissals(database, bank);
  examination.reports.resize(bank.size());
  for (data::ItemReport& report : data::load_item_reports(database, bank)) {
    examination.reports[report.item].push_back(std::move(report));
  }
  snapshot.commit();

  std::optional<analytics::Model> model = choose_curves(examination, active.get(), revision, log.marks);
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

}  // namespace ogive::engine

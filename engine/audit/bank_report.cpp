#include "ogive/analytics/bank_report/bank_report.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/store/bank/pictures.hpp"
#include "ogive/data/store/sessions/exposure.hpp"
#include "ogive/engine/audit/audit.hpp"
#include "ogive/engine/audit/examination.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/bank/shown_text.hpp"
#include "ogive/irt/models/forms.hpp"

namespace ogive::engine {
namespace {

/// From ogive's own exams once they are enough to go by, or all there is; otherwise from the log.
analytics::audit::Exposure exposure_of(const Exam& exam, const Examination& examination) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const analytics::audit::BankStatistics& statistics = examination.health.statistics;
  const auto learners = static_cast<double>(statistics.abilities.size());
  const double sessions = data::exposed_sessions(exam.database(), exam.row());
  analytics::audit::Exposure exposure{.of_sessions = sessions >= std::min(20.0, learners)};
  for (data::ItemIndex item = 0; item < examination.bank->size() && sessions + learners > 0.0; ++item) {
    exposure.shares.push_back(exposure.of_sessions
                                  ? data::item_exposure(exam.database(), examination.bank->row_of(item)) / sessions
                                  : static_cast<double>(statistics.items[item].responses) / learners);
  }
  return exposure;
}

/// Until learners answer a question, its votes are all that is known of its wrong answers, whatever the model.
void add_curves_from_votes(Examination& examination) {
  analytics::audit::BankHealth& health = examination.health;
  if (!health.model) {
    return;
  }
  const irt::NamedModel& nested = irt::named_model(irt::parse_model("nested").value());
  const irt::Normal population = health.model->population;
  const std::vector<irt::ItemForm> forms = forms_of(*examination.bank, irt::Responses(), health.tallies);
  for (std::size_t item = 0; item < forms.size(); ++item) {
    irt::ItemPosterior& curve = health.model->items[item];
    if (curve.shape.empty() && forms[item].steps == 1 && health.tallies[item].total() > 0 &&
        health.statistics.items[item].choices.count == 0) {
      curve = irt::in_form(curve, nested, forms[item]);
      // The shape comes on the standard scale.
      irt::model_of(curve).move_shape(curve.shape, -population.mean / population.sd, 1.0 / population.sd);
    }
  }
}

}  // namespace

std::string bank_report(const Exam& exam) {
  Examination examination = examine_bank(exam);
  std::erase_if(examination.health.findings,
                [&](const analytics::audit::Finding& finding) { return examination.is_dismissed(finding); });
  add_curves_from_votes(examination);
  analytics::audit::Exposure exposure = exposure_of(exam, examination);
  const data::Bank shown = data::with_pictures(exam.database(), *examination.bank);
  return analytics::audit::render_bank_report({.exam = exam.name(),
                                               .created_at = exam.now(),
                                               .calibration = examination.calibration,
                                               .health = std::move(examination.health),
                                               .exposure = std::move(exposure),
                                               .items = shown.items(),
                                               .read = shown_text,
                                               .passages = shown.passages});
}

}  // namespace ogive::engine

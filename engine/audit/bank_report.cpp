#include "ogive/analytics/bank_report/bank_report.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/store/sessions/exposure.hpp"
#include "ogive/engine/audit/audit.hpp"
#include "ogive/engine/audit/examination.hpp"
#include "ogive/engine/bank/shown_text.hpp"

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

}  // namespace

std::string bank_report(const Exam& exam) {
  Examination examination = examine_bank(exam);
  std::erase_if(examination.health.findings,
                [&](const analytics::audit::Finding& finding) { return examination.is_dismissed(finding); });
  analytics::audit::Exposure exposure = exposure_of(exam, examination);
  return analytics::audit::render_bank_report({.exam = exam.name(),
                                               .created_at = exam.now(),
                                               .calibration = examination.calibration,
                                               .health = std::move(examination.health),
                                               .exposure = std::move(exposure),
                                               .items = examination.bank->items(),
                                               .read = shown_text});
}

}  // namespace ogive::engine

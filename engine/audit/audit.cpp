#include "ogive/engine/audit/audit.hpp"

#include <algorithm>

#include "ogive/data/store/remembered.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/audit/examination.hpp"
#include "ogive/engine/keys/holds.hpp"

namespace ogive::engine {
namespace {

KeyDisputes disputes_in(const analytics::audit::BankHealth& health) {
  KeyDisputes disputes(health.items.size());
  for (std::size_t item = 0; item < disputes.size(); ++item) {
    disputes[item] = analytics::dispute_key(health.statistics.items[item].choices, health.items[item].key);
  }
  return disputes;
}

AuditEntry entry_for(const analytics::audit::Finding& finding, const Examination& examination, const data::Bank& now) {
  AuditEntry entry{finding, (*examination.bank)[finding.index]};
  entry.other_item = finding.other_index ? now[*finding.other_index].id : "";
  entry.row = now.row_of(static_cast<data::ItemIndex>(finding.index));
  entry.dismissed = examination.is_dismissed(finding);
  entry.item.status = now[finding.index].status;
  if (finding.flag == analytics::AuditFlag::reported) {
    entry.reports = examination.reports[finding.index];
  }
  if ((finding.flag == analytics::AuditFlag::key_disputed || finding.flag == analytics::AuditFlag::key_given_away) &&
      entry.item.status == data::ItemStatus::held) {
    entry.advice += " Until then it stays out of scored exams.";
  }
  return entry;
}

}  // namespace

Audit audit_bank(const Exam& exam, const AuditOptions& options) {
  const Examination examination = examine_bank(exam);
  const analytics::audit::BankHealth& health = examination.health;
  update_holds(exam, *examination.bank, disputes_in(health));
  const auto bank = exam.bank();

  Audit result{.items = health.items.size() - std::ranges::count_if(health.items, &data::Item::is_retired),
               .notes = health.notes};
  for (const analytics::audit::Finding& finding : health.findings) {
    if (options.include_dismissed || !examination.is_dismissed(finding)) {
      result.entries.push_back(entry_for(finding, examination, *bank));
    }
  }
  if (health.coverage) {
    result.gaps = data::vector_of(health.coverage->gaps, &analytics::audit::Gap::advice);
  }
  return result;
}

std::shared_ptr<const Audit> standing_audit(const Exam& exam) {
  return data::remembered(exam.database(), exam.row(), data::stamp_of_file(exam.database()),
                          [&] { return audit_bank(exam, {.include_dismissed = true}); });
}

}  // namespace ogive::engine

#include "ogive/engine/keys/holds.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/bank/items.hpp"

namespace ogive::engine {
namespace {

/// The items whose status has to change, as they should be stored.
std::vector<data::Item> hold_changes(const Exam& exam, const data::Bank& examined, const KeyDisputes& disputes) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const std::set<data::Dismissal> dismissals = data::load_dismissals(exam.database(), *bank);
  const std::string flag(analytics::kKeyDisputed);
  std::vector<data::Item> changes;
  for (data::ItemIndex index = 0; index < disputes.size(); ++index) {
    const data::Item& item = (*bank)[index];
    const auto& dispute = disputes[index];
    if (item.key != examined[index].key) {
      continue;
    }
    if (item.status == data::ItemStatus::held && !dispute && data::giveaway_in(item).empty()) {
      changes.emplace_back(item).status = data::ItemStatus::active;
    } else if (item.status == data::ItemStatus::active && dispute && dispute->clear &&
               !dismissals.contains({index, flag})) {
      changes.emplace_back(item).status = data::ItemStatus::held;
    }
  }
  return changes;
}

}  // namespace

std::vector<std::string> update_holds(const Exam& exam, const data::Bank& examined, const KeyDisputes& disputes) {
  std::vector<std::string> held;
  if (hold_changes(exam, examined, disputes).empty()) {
    return held;
  }
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Bank bank = *exam.bank();
  for (data::Item& item : hold_changes(exam, examined, disputes)) {
    if (item.status == data::ItemStatus::held) {
      held.push_back(item.id);
    }
    data::save_item(exam.database(), bank, std::move(item));
  }
  transaction.commit();
  return held;
}

std::string describe_holds(const std::vector<std::string>& held) {
  const std::size_t named = std::min<std::size_t>(held.size(), 5);
  return fmt::format("The logs show a wrong key on {}, now held out of scored exams: {}{}.",
                     data::count_of(held.size(), "question"), data::join(std::span(held).first(named), ", "),
                     named < held.size() ? " and others" : "");
}

KeyDisputes find_key_disputes(const CalibratedBank& calibrated, const analytics::Log& log) {
  std::vector<data::Choice> keys(calibrated.bank->size());
  std::ranges::transform(calibrated.bank->items(), keys.begin(), &data::Item::key);
  return analytics::dispute_keys(log, {.items = calibrated.posteriors, .population = calibrated.population()}, keys);
}

}  // namespace ogive::engine

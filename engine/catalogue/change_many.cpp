#include "ogive/engine/catalogue/change_many.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/bank/domain_weight.hpp"

namespace ogive::engine {
namespace {

std::vector<data::RowId> selected_rows(const Exam& exam, const ItemSelection& selection) {
  const int ways = (selection.ids ? 1 : 0) + (selection.filter.is_empty() ? 0 : 1) + (selection.all ? 1 : 0);
  if (ways != 1) {
    throw data::Error::invalid(
        "say which questions to change in exactly one way: by their ids, by a search or filters, or all of them");
  }
  if (!selection.ids) {
    return find_items(exam, selection.filter, 0, std::numeric_limits<int>::max()).rows;
  }
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return data::vector_of(
      *selection.ids, [&](const std::string& id) { return data::require_item_row(exam.database(), exam.row(), id); });
}

/// Spelled as the bank or the blueprint has it, so that "networking" does not start a domain beside "Networking".
std::string name_to_give(const Exam& exam, const BulkChange& request) {
  if (request.action == BulkAction::retire || request.action == BulkAction::restore) {
    if (request.name) {
      throw data::Error::invalid("retiring and restoring take no name");
    }
    return {};
  }
  const bool moves = request.action == BulkAction::move;
  const std::string name =
      checked_name(moves ? "a domain" : "a topic", data::composed(data::trim(request.name.value_or(""))));
  const FilterChoices choices = filter_choices(exam);
  std::vector<std::string> known =
      data::vector_of(moves ? choices.domains : choices.topics, [](const auto& entry) { return entry.first; });
  if (moves) {
    for (const data::DomainWeight& entry : data::load_blueprint(exam.database(), exam.row()).domains) {
      known.push_back(entry.domain);
    }
  }
  const auto alike = std::ranges::find(known, data::fold(name), data::fold);
  return alike == known.end() || std::ranges::count(known, name) > 0 ? name : *alike;
}

void apply_bulk_action(BulkAction action, const std::string& name, data::Item& item) {
  const auto is_named = [&](const std::string& topic) { return data::fold(topic) == data::fold(name); };
  switch (action) {
    case BulkAction::retire:
      item.status = data::ItemStatus::retired;
      break;
    case BulkAction::restore:
      item.status = item.is_retired() ? data::ItemStatus::active : item.status;
      break;
    case BulkAction::tag:
      if (std::ranges::none_of(item.topics, is_named)) {
        item.topics.push_back(name);
      }
      break;
    case BulkAction::untag:
      std::erase_if(item.topics, is_named);
      break;
    case BulkAction::move:
      item.domain = name;
      break;
  }
}

std::string bulk_summary(BulkAction action, const std::string& name, std::size_t changed) {
  const std::string questions = data::count_of(changed, "question");
  switch (action) {
    case BulkAction::retire:
      return "Retired " + questions;
    case BulkAction::restore:
      return "Restored " + questions;
    case BulkAction::tag:
      return fmt::format("Gave {} the topic \"{}\"", questions, name);
    case BulkAction::untag:
      return fmt::format("Took the topic \"{}\" off {}", name, questions);
    case BulkAction::move:
      break;
  }
  return fmt::format("Moved {} to the domain \"{}\"", questions, name);
}

}  // namespace

BulkResult change_many(const Exam& exam, const BulkChange& request) {
  data::Database& database = exam.database();
  const std::string name = name_to_give(exam, request);
  const std::vector<data::RowId> rows = selected_rows(exam, request.selection);
  data::Transaction transaction(database, request.dry_run ? data::Transaction::read : data::Transaction::write);
  data::Bank bank = data::load_bank(database, exam.row(), rows);
  if (const std::optional<int> expected = request.selection.expected; expected && *expected != std::ssize(bank)) {
    throw data::Error::conflict(fmt::format("the selection now holds {} and not {}, so nothing was changed",
                                            data::count_of(bank.size(), "question"), *expected));
  }
  std::vector<data::Item> changed;
  for (const data::Item& stored : bank.items()) {
    data::Item item = stored;
    apply_bulk_action(request.action, name, item);
    if (item != stored) {
      changed.push_back(std::move(item));
    }
  }

  BulkResult result{.selected = bank.size(),
                    .changed = changed.size(),
                    .summary = bulk_summary(request.action, name, changed.size())};
  if (request.action == BulkAction::move && !changed.empty() && has_no_weight(bank.blueprint, name)) {
    result.warnings.push_back(fmt::format(
        "The blueprint gives \"{}\" no weight, so exams will leave its questions out until it has one.", name));
  }
  if (!changed.empty() && !request.dry_run) {
    const data::Change change(database, exam.row(), "bulk", result.summary, exam.now());
    for (data::Item& item : changed) {
      data::save_item(database, bank, std::move(item));
    }
    result.change = change.row();
    transaction.commit();
  }
  return result;
}

}  // namespace ogive::engine

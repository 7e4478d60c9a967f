#include "ogive/data/store/imports/added_items.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// `going` is sorted.
std::size_t position_without(const std::vector<ItemIndex>& going, std::size_t position) {
  return position - static_cast<std::size_t>(std::ranges::lower_bound(going, position) - going.begin());
}

std::vector<double> positions_without(const std::vector<ItemIndex>& going, const std::vector<double>& positions) {
  std::vector<double> left;
  for (const double position : positions) {
    if (const auto item = static_cast<ItemIndex>(position); !std::ranges::binary_search(going, item)) {
      left.push_back(static_cast<double>(position_without(going, item)));
    }
  }
  return left;
}

void move_up_stored_positions(Database& database, RowId exam, const std::vector<ItemIndex>& going) {
  std::vector<std::tuple<RowId, std::vector<double>, std::vector<double>>> sessions;
  for (Query query(database,
                   "SELECT id, items, shadow FROM sessions WHERE (items <> '[]' OR shadow <> '[]') "
                   "AND learner_id IN (SELECT id FROM learners WHERE exam_id = ?)",
                   exam);
       query.next();) {
    auto& [session, items, shadow] = sessions.emplace_back();
    query.read(session, items, shadow);
  }
  for (const auto& [session, items, shadow] : sessions) {
    std::vector<double> plan = positions_without(going, shadow);
    if (plan.size() < shadow.size()) {
      plan.clear();  // The session plans its remaining questions again.
    }
    if (const std::vector<double> limits = positions_without(going, items); limits != items || plan != shadow) {
      execute(database, "UPDATE sessions SET items = ?, shadow = ? WHERE id = ?", limits, plan, session);
    }
  }
  std::vector<std::pair<RowId, std::size_t>> sizes;
  for (Query query(database, "SELECT id, old_size FROM exam_versions WHERE exam_id = ? AND old_size IS NOT NULL", exam);
       query.next();) {
    sizes.emplace_back(query.get<RowId>(0), query.get<std::size_t>(1));
  }
  for (const auto& [version, size] : sizes) {
    execute(database, "UPDATE exam_versions SET old_size = ? WHERE id = ?", position_without(going, size), version);
  }
}

}  // namespace

std::vector<bool> find_items_in_use(Database& database, const Bank& bank, RowId change) {
  std::vector<bool> in_use(bank.size());
  for (Query query(
           database,
           "WITH theirs AS (SELECT id FROM learners WHERE exam_id = ?1), "
           "later AS (SELECT id FROM changes WHERE exam_id = ?1 AND id > ?2 AND undone_at IS NULL AND kind <> ?3) "
           "SELECT item_id FROM responses WHERE learner_id IN theirs "
           "UNION SELECT item_id FROM session_items "
           "  WHERE session_id IN (SELECT id FROM sessions WHERE learner_id IN theirs) "
           "UNION SELECT item_id FROM notes WHERE learner_id IN theirs "
           "UNION SELECT item_id FROM item_reports WHERE learner_id IN theirs "
           "UNION SELECT item_id FROM form_items WHERE form_id IN (SELECT id FROM forms WHERE exam_id = ?1) "
           "UNION SELECT item_id FROM change_records WHERE change_id IN later AND subject = 'votes' "
           "  AND item_id IN (SELECT item_id FROM votes WHERE votes.item_id = change_records.item_id) "
           "UNION SELECT item_id FROM item_versions WHERE change_id IN later "
           "  AND json_remove(earlier, '$.domain', '$.topics', '$.status', '$.variant_group') <> '{}' "
           "UNION SELECT item_id FROM item_parameters WHERE calibration_id IN (SELECT id FROM calibrations "
           "  WHERE exam_id = ?1 AND number IN "
           "  (SELECT last_calibration FROM imports WHERE kind = 'parameters' AND change_id IN later))",
           bank.exam(), change, kUndoKind);
       query.next();) {
    in_use[bank.index_of(query.get<RowId>(0))] = true;
  }
  for (Query query(database,
                   "SELECT value FROM sessions, json_each(sessions.items) WHERE finished_at IS NULL "
                   "AND learner_id IN (SELECT id FROM learners WHERE exam_id = ?)",
                   bank.exam());
       query.next();) {
    in_use.at(query.get<std::size_t>(0)) = true;
  }
  return in_use;
}

std::vector<RowId> items_left_by_undone_changes(Database& database, RowId exam) {
  return select_rows(database,
                     "SELECT item_id FROM item_versions WHERE version = 1 AND change_id IN "
                     "(SELECT id FROM changes WHERE exam_id = ? AND undone_at IS NOT NULL)",
                     exam);
}

void delete_items(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  if (items.empty()) {
    return;
  }
  std::vector<ItemIndex> going(items.begin(), items.end());
  std::ranges::sort(going);
  move_up_stored_positions(database, bank.exam(), going);
  delete_all_with_dependents(database, "items", vector_of(going, [&](ItemIndex item) { return bank.row_of(item); }));
  // A calibration of nothing could start no exam.
  execute(
      database,
      "UPDATE exams SET active_calibration = NULL WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM calibrations "
      "JOIN item_parameters ON calibration_id = calibrations.id WHERE exam_id = ?1 AND number = active_calibration) "
      "AND NOT EXISTS (SELECT 1 FROM sessions WHERE finished_at IS NULL "
      "AND learner_id IN (SELECT id FROM learners WHERE exam_id = ?1))",
      bank.exam());
  mark_evidence_changed(database, bank.exam(), items.size());
  mark_bank_changed(database, bank.exam());
}

bool has_kept_its_items(Database& database, const Bank& bank, std::span<const int> meanings) {
  Query query(database, "SELECT id, name, meaning FROM items WHERE exam_id = ? ORDER BY id", bank.exam());
  for (ItemIndex item = 0; item < bank.size(); ++item) {
    if (!query.next() || query.get<RowId>(0) != bank.row_of(item) || query.get<std::string>(1) != bank[item].id ||
        query.get<int>(2) != meanings[item]) {
      return false;
    }
  }
  return true;
}

}  // namespace ogive::data

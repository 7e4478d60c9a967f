#include "ogive/data/store/upkeep/exam_versions.hpp"

#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// The rest of a query for one exam's versions that were not undone, which is its first parameter.
std::string standing_versions(std::string_view select, std::string_view rest) {
  return fmt::format(
      "{} FROM exam_versions WHERE exam_id = ?1 "
      "AND NOT EXISTS (SELECT 1 FROM changes WHERE changes.id = change_id AND undone_at IS NOT NULL) {}",
      select, rest);
}

Blueprint blueprint_in_toml(std::string toml) {
  Reading reading;
  return read_blueprint({.name = "the new blueprint", .bytes = std::move(toml), .is_decoded = true}, reading);
}

std::optional<RowId> due_version(Database& database, RowId exam, Time now) {
  return select_value<RowId>(
      database, "SELECT id FROM exam_versions WHERE exam_id = ? AND applied_at IS NULL AND starts_at <= ?", exam, now);
}

void apply_version(Database& database, RowId exam, const ExamVersion& version, Time now) {
  Bank bank = load_bank(database, exam);
  const Change change(database, exam, "exam_version", fmt::format("Moved to the exam version “{}”", version.name), now);
  nlohmann::json old_items = nlohmann::json::array();
  for (Item& item : DomainMoves(version.moves).changed_items(bank)) {
    const Item& old = bank[bank.require(item.id)];
    old_items.push_back(nlohmann::json::array({old.id, old.domain, name_of(old.status)}));
    save_item(database, bank, std::move(item));
  }
  execute(database,
          "UPDATE exam_versions SET applied_at = ?, change_id = ?, old_blueprint = ?, old_size = ?, old_items = ?, "
          "last_session = (SELECT max(id) FROM sessions) WHERE id = ?",
          now, change.row(), write_blueprint(bank.blueprint), bank.size(), old_items.dump(), version.row);
  save_blueprint(database, exam, version.blueprint);
}

}  // namespace

std::vector<ExamVersion> load_exam_versions(Database& database, RowId exam) {
  std::vector<ExamVersion> versions;
  Query query(database,
              standing_versions("SELECT id, name, starts_on, starts_at, applied_at, change_id, blueprint, moves",
                                "ORDER BY id"),
              exam);
  while (query.next()) {
    ExamVersion& version = versions.emplace_back();
    query.read(version.row, version.name, version.starts_on, version.starts_at, version.applied_at, version.change);
    version.blueprint = blueprint_in_toml(query.get<std::string>(6));
    for (const nlohmann::json& move : nlohmann::json::parse(query.get<std::string>(7))) {
      version.moves.push_back({move.at(0).get<std::string>(), move.at(1).get<std::string>()});
    }
  }
  return versions;
}

RowId save_exam_version(Database& database, RowId exam, const ExamVersion& version) {
  const std::string toml = write_blueprint(version.blueprint);
  static_cast<void>(blueprint_in_toml(toml));
  nlohmann::json moves = nlohmann::json::array();
  for (const DomainMove& move : version.moves) {
    moves.push_back(nlohmann::json::array({move.from, move.to}));
  }
  return insert(
      database,
      "INSERT INTO exam_versions (exam_id, name, starts_on, starts_at, blueprint, moves) VALUES (?, ?, ?, ?, ?, ?)",
      exam, version.name, version.starts_on, version.starts_at, toml, moves.dump());
}

void delete_exam_version(Database& database, RowId version) {
  execute(database, "DELETE FROM exam_versions WHERE id = ?", version);
}

void copy_exam_versions(Database& database, RowId from, RowId to) {
  execute(
      database,
      standing_versions("INSERT INTO exam_versions (exam_id, name, starts_on, starts_at, blueprint, moves, applied_at) "
                        "SELECT ?2, name, starts_on, starts_at, blueprint, moves, applied_at",
                        "ORDER BY id"),
      from, to);
}

void apply_due_version(Database& database, RowId exam, Time now) {
  if (!due_version(database, exam, now) ||
      sqlite3_txn_state(database.connection().sqlite.getHandle(), "main") == SQLITE_TXN_READ) {
    return;
  }
  Transaction transaction(database, Transaction::write);
  if (due_version(database, exam, now)) {  // Another connection may have been first.
    apply_version(database, exam, load_exam_versions(database, exam).back(), now);
  }
  transaction.commit();
}

void refuse_undo_of_older_version(Database& database, RowId exam, RowId change) {
  const std::optional<std::string> later = select_value<std::string>(
      database,
      standing_versions("SELECT name", "AND id > (SELECT id FROM exam_versions WHERE change_id = ?2) ORDER BY id DESC"),
      exam, change);
  if (later) {
    throw Error::conflict(fmt::format("the exam version \"{}\" builds on this one; undo or cancel that first", *later));
  }
}

RowId first_version_after(Database& database, RowId exam, RowId session) {
  static const std::string sql = standing_versions("SELECT min(id)", "AND last_session >= ?2");
  return select_value<RowId>(database, sql, exam, session).value_or(0);
}

Bank bank_before_version(Database& database, Bank bank, RowId version) {
  Query query(database,
              standing_versions("SELECT old_blueprint, old_size, old_items",
                                "AND id >= ?2 AND applied_at IS NOT NULL ORDER BY id DESC"),
              bank.exam(), version);
  while (query.next()) {
    bank.blueprint = blueprint_in_toml(query.get<std::string>(0));
    for (const nlohmann::json& old : nlohmann::json::parse(query.get<std::string>(2))) {
      if (const std::optional<ItemIndex> index = bank.find(old.at(0).get<std::string>())) {
        Item item = bank[*index];
        if (item.domain == old.at(1).get<std::string>()) {  // So it was dropped, not moved.
          item.status = old.at(2) == "held"     ? ItemStatus::held
                        : old.at(2) == "active" ? ItemStatus::active
                                                : item.status;
        }
        item.domain = old.at(1).get<std::string>();
        bank.put(bank.row_of(*index), std::move(item));
      }
    }
    for (auto index = query.get<ItemIndex>(1); index < bank.size(); ++index) {
      Item item = bank[index];
      item.status = ItemStatus::retired;
      bank.put(bank.row_of(index), std::move(item));
    }
  }
  return bank;
}

}  // namespace ogive::data

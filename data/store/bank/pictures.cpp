#include "ogive/data/store/bank/pictures.hpp"

#include <utility>

#include "ogive/data/markup/picture_references.hpp"
#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/records/picture_reference.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void store_pictures(Database& database, RowId exam, Text& text) {
  refer_to_pictures(text.source, [&](const std::string& hash, const std::string& bytes) {
    execute(database, "INSERT OR IGNORE INTO pictures (hash, bytes) VALUES (?, CAST(? AS BLOB))", hash, bytes);
  });
  for (const std::string_view hash : referenced_pictures(text.source)) {  // Also those of a copied question.
    // A Draft's new pictures are its holder's until it is shown, so that they go if it is swept away.
    execute(database,
            "INSERT OR IGNORE INTO exam_pictures (exam_id, hash) "
            "SELECT coalesce((SELECT holder FROM drafts WHERE exam = ?1 AND NOT hidden), ?1), ?2 "
            "WHERE NOT EXISTS (SELECT 1 FROM exam_pictures WHERE exam_id = ?1 AND hash = ?2)",
            exam, hash);
  }
}

void store_pictures(Database& database, RowId exam, Item& item) {
  for_each_text(item, [&](Text& text) { store_pictures(database, exam, text); });
}

void add_pictures(Database& database, std::string& source) {
  embed_pictures(source, [&](std::string_view hash) {
    return select_value<std::string>(database, "SELECT bytes FROM pictures WHERE hash = ?", hash);
  });
}

Text with_pictures(Database& database, Text text) {
  add_pictures(database, text.source);
  return text;
}

Item with_pictures(Database& database, Item item) {
  for_each_text(item, [&](Text& text) { add_pictures(database, text.source); });
  return item;
}

std::optional<Passage> with_pictures(Database& database, std::optional<Passage> passage) {
  if (passage) {
    add_pictures(database, passage->text.source);
  }
  return passage;
}

std::map<std::string, Passage> with_pictures(Database& database, std::map<std::string, Passage> passages) {
  for (auto& [id, passage] : passages) {
    add_pictures(database, passage.text.source);
  }
  return passages;
}

Bank with_pictures(Database& database, Bank bank) {
  const Transaction snapshot(database, Transaction::read);
  for (ItemIndex item = 0; item < bank.size(); ++item) {
    bank.put(bank.row_of(item), with_pictures(database, bank[item]));
  }
  bank.passages = with_pictures(database, std::move(bank.passages));
  return bank;
}

}  // namespace ogive::data

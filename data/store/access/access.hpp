#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/token.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Returns its row. `learner` is empty for the owner's.
RowId insert_token(Database& database, const Token& token, std::string_view secret_hash, std::optional<RowId> learner);

[[nodiscard]] std::optional<Token> find_token_by_hash(Database& database, std::string_view secret_hash);
[[nodiscard]] std::optional<Token> find_token(Database& database, std::string_view id);
/// Oldest first, revoked ones too. An empty `exam` or `learner` matches all.
[[nodiscard]] std::vector<Token> load_tokens(Database& database, std::string_view exam, std::string_view learner);
[[nodiscard]] bool has_valid_owner_token(Database& database, Time now);
void mark_token_revoked(Database& database, RowId token, Time now);

/// Proof that a write was carried out.
struct Receipt {
  std::string key_hash;
  RowId token = 0;
  std::string request_hash;
  std::optional<std::string> sealed_reply;
  Time created_at = 0;
};

[[nodiscard]] std::optional<Receipt> find_receipt(Database& database, std::string_view key_hash);
/// Also drops a few of those made before `keep_since`, so that the table follows the traffic down as well as up.
void insert_receipt(Database& database, const Receipt& receipt, Time keep_since);
/// The receipts stay, so those writes are still never done twice.
void drop_owner_replies(Database& database);

}  // namespace ogive::data

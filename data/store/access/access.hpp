#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ogive/data/records/token.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Returns its row. `learner` is empty for the owner's.
RowId insert_token(Database& database, const Token& token, std::string_view secret_hash, std::optional<RowId> learner);

[[nodiscard]] std::optional<Token> find_token_by_hash(Database& database, std::string_view secret_hash);
[[nodiscard]] std::optional<Token> find_token(Database& database, std::string_view id);
/// Of a row that exists.
[[nodiscard]] Token load_token(Database& database, RowId token);
[[nodiscard]] bool has_valid_owner_token(Database& database, Time now);
void mark_token_revoked(Database& database, RowId token, Time now);

/// Lets a token reach this learner, in an exam that it does not reach yet.
void add_seat(Database& database, RowId token, RowId learner);
/// Of a token that reaches other exams too.
void remove_seat(Database& database, RowId token, RowId exam);
/// The learners of other exams whom the owner has put under one token with this one, each after their exam.
[[nodiscard]] std::vector<std::pair<RowId, RowId>> load_linked_learners(Database& database, RowId learner);

/// Call these before a learner or an exam is deleted, so that tokens which reach other exams outlive them.
void hand_over_learner_tokens(Database& database, RowId learner);
void hand_over_exam_tokens(Database& database, RowId exam);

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

#include "ogive/data/store/access/access.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

void load_seats(Database& database, Token& token) {
  token.seats.clear();
  Query query(database,
              "SELECT exams.name, learners.name, iif(display_name = '', learners.name, display_name), alias.name "
              "FROM token_exams AS seat CROSS JOIN learners ON learners.id = seat.learner_id "
              "CROSS JOIN exams ON exams.id = seat.exam_id "
              "LEFT JOIN learner_aliases AS alias ON alias.learner_id = learners.id "
              "WHERE token_id = ? ORDER BY exams.name <> ?, exams.id",
              token.row, token.exam);
  while (query.next()) {
    if (token.seats.empty() || token.seats.back().exam != query.get<std::string>(0)) {
      Seat& seat = token.seats.emplace_back();
      query.read(seat.exam, seat.learner, seat.shown_name);
    }
    if (auto alias = query.get<std::optional<std::string>>(3)) {
      token.seats.back().former_ids.push_back(std::move(*alias));
    }
  }
}

/// Every request asks for its token, and most tokens need only this one statement.
template <typename... Values>
std::vector<Token> tokens_where(Database& database, const std::string& condition, const Values&... values) {
  Query query(
      database,
      "SELECT tokens.id, tokens.name, exams.name, learners.name, label, tokens.created_at, expires_at, revoked_at, "
      "iif(display_name = '', learners.name, display_name), "
      "EXISTS (SELECT 1 FROM token_exams WHERE token_id = tokens.id AND learner_id <> learners.id) OR "
      "EXISTS (SELECT 1 FROM learner_aliases WHERE learner_id = learners.id) "
      "FROM tokens LEFT JOIN learners ON learners.id = learner_id LEFT JOIN exams ON exams.id = exam_id WHERE " +
          condition,
      values...);
  std::vector<Token> tokens;
  while (query.next()) {
    Token& token = tokens.emplace_back();
    std::string shown_name;
    bool reaches_more = false;
    query.read(token.row, token.id, token.exam, token.learner, token.label, token.created_at, token.expires_at,
               token.revoked_at, shown_name, reaches_more);
    if (reaches_more) {
      load_seats(database, token);
    } else if (!token.is_owner()) {
      token.seats.push_back({.exam = token.exam, .learner = token.learner, .shown_name = std::move(shown_name)});
    }
  }
  return tokens;
}

/// `leaving` picks rows of token_exams by the parameter ?1. Their tokens' kept replies may be about the one who leaves.
void hand_over_tokens(Database& database, std::string_view leaving, RowId row) {
  const std::string shared = fmt::format(
      "(SELECT token_id FROM token_exams AS seat WHERE {0} AND "
      "EXISTS (SELECT 1 FROM token_exams WHERE token_id = seat.token_id AND NOT {0}))",
      leaving);
  if (execute(
          database,
          fmt::format("UPDATE tokens SET learner_id = (SELECT coalesce(max(iif(learner_id = tokens.learner_id, "
                      "learner_id, NULL)), min(learner_id)) FROM token_exams WHERE token_id = tokens.id AND NOT {}) "
                      "WHERE id IN {}",
                      leaving, shared),
          row) > 0) {
    execute(database, "UPDATE receipts SET sealed_reply = NULL WHERE token_id IN " + shared, row);
  }
}

std::optional<Token> only(std::vector<Token> tokens) {
  return tokens.empty() ? std::nullopt : std::optional(std::move(tokens.front()));
}

}  // namespace

RowId insert_token(Database& database, const Token& token, std::string_view secret_hash, std::optional<RowId> learner) {
  const RowId row = insert(
      database,
      "INSERT INTO tokens (name, secret_hash, learner_id, label, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
      token.id, secret_hash, learner, token.label, token.created_at, token.expires_at);
  if (learner) {
    add_seat(database, row, *learner);
  }
  return row;
}

std::optional<Token> find_token_by_hash(Database& database, std::string_view secret_hash) {
  return only(tokens_where(database, "secret_hash = ?", secret_hash));
}

std::optional<Token> find_token(Database& database, std::string_view id) {
  return only(tokens_where(database, "tokens.name = ?", id));
}

Token load_token(Database& database, RowId token) { return tokens_where(database, "tokens.id = ?", token).at(0); }

bool has_valid_owner_token(Database& database, Time now) {
  return std::ranges::any_of(tokens_where(database, "tokens.learner_id IS NULL"),
                             [now](const Token& token) { return token.is_valid(now); });
}

void mark_token_revoked(Database& database, RowId token, Time now) {
  execute(database, "UPDATE tokens SET revoked_at = ? WHERE id = ?", now, token);
}

void add_seat(Database& database, RowId token, RowId learner) {
  execute(database,
          "INSERT INTO token_exams (exam_id, token_id, learner_id) SELECT exam_id, ?, id FROM learners WHERE id = ?",
          token, learner);
}

void remove_seat(Database& database, RowId token, RowId exam) {
  execute(database, "DELETE FROM token_exams WHERE exam_id = ? AND token_id = ?", exam, token);
  execute(database,
          "UPDATE tokens SET learner_id = (SELECT min(learner_id) FROM token_exams WHERE token_id = ?1) "
          "WHERE id = ?1 AND learner_id NOT IN (SELECT learner_id FROM token_exams WHERE token_id = ?1)",
          token);
}

std::vector<std::pair<RowId, RowId>> load_linked_learners(Database& database, RowId learner) {
  std::vector<std::pair<RowId, RowId>> linked;
  Query query(database,
              "SELECT other.exam_id, other.learner_id FROM token_exams AS own CROSS JOIN token_exams AS other "
              "USING (token_id) WHERE own.learner_id = ?1 AND other.learner_id <> ?1 ORDER BY token_id DESC",
              learner);
  while (query.next()) {
    linked.emplace_back(query.get<RowId>(0), query.get<RowId>(1));
  }
  return linked;
}

void hand_over_learner_tokens(Database& database, RowId learner) {
  hand_over_tokens(database, "learner_id = ?1", learner);
}

void hand_over_exam_tokens(Database& database, RowId exam) { hand_over_tokens(database, "exam_id = ?1", exam); }

std::optional<Receipt> find_receipt(Database& database, std::string_view key_hash) {
  Query query(database,
              "SELECT key_hash, token_id, request_hash, sealed_reply, created_at FROM receipts WHERE key_hash = ?",
              key_hash);
  if (!query.next()) {
    return std::nullopt;
  }
  Receipt receipt;
  query.read(receipt.key_hash, receipt.token, receipt.request_hash, receipt.sealed_reply, receipt.created_at);
  return receipt;
}

void insert_receipt(Database& database, const Receipt& receipt, Time keep_since) {
  execute(database, "DELETE FROM receipts WHERE id < (SELECT min(id) + 4 FROM receipts) AND created_at < ?",
          keep_since);
  execute(database,
          "INSERT INTO receipts (key_hash, token_id, request_hash, sealed_reply, created_at) VALUES (?, ?, ?, ?, ?) "
          "ON CONFLICT DO NOTHING",
          receipt.key_hash, receipt.token, receipt.request_hash, receipt.sealed_reply, receipt.created_at);
}

void drop_owner_replies(Database& database) {
  execute(database,
          "UPDATE receipts SET sealed_reply = NULL WHERE token_id IN (SELECT id FROM tokens WHERE learner_id IS NULL)");
}

}  // namespace ogive::data

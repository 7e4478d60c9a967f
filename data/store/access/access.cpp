#include "ogive/data/store/access/access.hpp"

#include <algorithm>

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

template <typename... Values>
std::vector<Token> tokens_where(Database& database, const std::string& condition, const Values&... values) {
  Query query(
      database,
      "SELECT tokens.id, tokens.name, exams.name, learners.name, label, created_at, expires_at, revoked_at "
      "FROM tokens LEFT JOIN learners ON learners.id = learner_id LEFT JOIN exams ON exams.id = exam_id WHERE " +
          condition,
      values...);
  std::vector<Token> tokens;
  while (query.next()) {
    Token& token = tokens.emplace_back();
    query.read(token.row, token.id, token.exam, token.learner, token.label, token.created_at, token.expires_at,
               token.revoked_at);
  }
  return tokens;
}

std::optional<Token> only(std::vector<Token> tokens) {
  return tokens.empty() ? std::nullopt : std::optional(std::move(tokens.front()));
}

}  // namespace

RowId insert_token(Database& database, const Token& token, std::string_view secret_hash, std::optional<RowId> learner) {
  return insert(
      database,
      "INSERT INTO tokens (name, secret_hash, learner_id, label, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
      token.id, secret_hash, learner, token.label, token.created_at, token.expires_at);
}

std::optional<Token> find_token_by_hash(Database& database, std::string_view secret_hash) {
  return only(tokens_where(database, "secret_hash = ?", secret_hash));
}

std::optional<Token> find_token(Database& database, std::string_view id) {
  return only(tokens_where(database, "tokens.name = ?", id));
}

std::vector<Token> load_tokens(Database& database, std::string_view exam, std::string_view learner) {
  return tokens_where(database, "?1 IN ('', exams.name) AND ?2 IN ('', learners.name) ORDER BY tokens.id", exam,
                      learner);
}

bool has_valid_owner_token(Database& database, Time now) {
  return std::ranges::any_of(tokens_where(database, "learner_id IS NULL"),
                             [now](const Token& token) { return token.is_valid(now); });
}

void mark_token_revoked(Database& database, RowId token, Time now) {
  execute(database, "UPDATE tokens SET revoked_at = ? WHERE id = ?", now, token);
}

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

#include "ogive/data/store/access/access.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

std::string select_tokens_where(std::string_view condition) {
  return std::string(
             "SELECT tokens.id, tokens.name, exams.name, learners.name, label, created_at, expires_at, revoked_at "
             "FROM tokens LEFT JOIN learners ON learners.id = learner_id LEFT JOIN exams ON exams.id = exam_id WHERE ")
      .append(condition);
}

std::optional<Token> next_token(Query& query) {
  if (!query.next()) {
    return std::nullopt;
  }
  Token token;
  query.read(token.row, token.id, token.exam, token.learner, token.label, token.created_at, token.expires_at,
             token.revoked_at);
  return token;
}

}  // namespace

RowId insert_token(Database& database, const Token& token, std::string_view secret_hash, std::optional<RowId> learner) {
  return insert(
      database,
      "INSERT INTO tokens (name, secret_hash, learner_id, label, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
      token.id, secret_hash, learner, token.label, token.created_at, token.expires_at);
}

std::optional<Token> find_token_by_hash(Database& database, std::string_view secret_hash) {
  Query query(database, select_tokens_where("secret_hash = ?"), secret_hash);
  return next_token(query);
}

std::optional<Token> find_token(Database& database, std::string_view id) {
  Query query(database, select_tokens_where("tokens.name = ?"), id);
  return next_token(query);
}

std::vector<Token> load_tokens(Database& database, std::string_view exam, std::string_view learner) {
  std::vector<Token> tokens;
  Query query(database, select_tokens_where("?1 IN ('', exams.name) AND ?2 IN ('', learners.name) ORDER BY tokens.id"),
              exam, learner);
  while (std::optional<Token> token = next_token(query)) {
    tokens.push_back(std::move(*token));
  }
  return tokens;
}

bool has_valid_owner_token(Database& database, Time now) {
  Query query(database, select_tokens_where("learner_id IS NULL"));
  while (const std::optional<Token> token = next_token(query)) {
    if (token->is_valid(now)) {
      return true;
    }
  }
  return false;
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

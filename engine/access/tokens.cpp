#include "ogive/engine/access/tokens.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/access/names.hpp"

namespace ogive::engine {
namespace {

IssuedToken store_new_token(data::Database& database, data::Token token, std::optional<data::RowId> learner,
                            const TokenOptions& options) {
  constexpr data::Time kDay = 86'400;
  if (options.days && (*options.days < 1 || *options.days > kLongestTokenDays)) {
    throw data::Error::invalid(
        fmt::format("a token lasts from 1 to {} days, not {}", kLongestTokenDays, *options.days));
  }
  if (options.label.size() > data::limits::kIdBytes) {
    throw data::Error::invalid(fmt::format("a token's label may have at most {} bytes", data::limits::kIdBytes));
  }
  token.id = "t" + data::random_hex(6);
  token.label = options.label;
  if (options.days) {
    token.expires_at = token.created_at + *options.days * kDay;
  }
  std::string secret = "ogive_" + data::random_hex(20);  // The prefix lets secret scanners spot a leaked one.
  token.row = data::insert_token(database, token, data::hash_of({secret}), learner);
  return {.token = std::move(token), .secret = std::move(secret)};
}

}  // namespace

IssuedToken issue_owner_token(Workspace& workspace, const TokenOptions& options) {
  return store_new_token(workspace.database(), {.created_at = workspace.clock()}, std::nullopt, options);
}

std::optional<IssuedToken> issue_first_owner_token(Workspace& workspace) {
  const auto has_one = [&] { return data::has_valid_owner_token(workspace.database(), workspace.clock()); };
  if (has_one()) {
    return std::nullopt;  // Without waiting for the write lock.
  }
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  if (has_one()) {
    return std::nullopt;
  }
  IssuedToken issued = issue_owner_token(workspace, {.label = "first start"});
  transaction.commit();
  return issued;
}

IssuedToken issue_learner_token(const Exam& exam, std::string_view learner, const TokenOptions& options,
                                std::string_view group) {
  checked_name("an exam", exam.name());
  checked_name("a learner", std::string(learner));
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Learner holder = data::ensure_learner(exam.database(), exam.row(), learner, group);
  IssuedToken issued = store_new_token(
      exam.database(), {.exam = exam.name(), .learner = holder.name, .created_at = exam.now()}, holder.row, options);
  transaction.commit();
  return issued;
}

std::optional<data::Token> authenticate(Workspace& workspace, std::string_view secret) {
  std::optional<data::Token> token = data::find_token_by_hash(workspace.database(), data::hash_of({secret}));
  return token && token->is_valid(workspace.clock()) ? std::move(token) : std::nullopt;
}

data::Token revoke_token(Workspace& workspace, std::string_view id_or_secret) {
  data::Database& database = workspace.database();
  data::Transaction transaction(database, data::Transaction::write);
  std::optional<data::Token> token = data::find_token(database, id_or_secret);
  if (!token) {
    token = data::find_token_by_hash(database, data::hash_of({id_or_secret}));
  }
  if (!token) {
    throw data::Error::not_found("there is no such token").with(data::Remedy::list_tokens);
  }
  if (!token->revoked_at) {
    token->revoked_at = workspace.clock();
    data::mark_token_revoked(database, token->row, *token->revoked_at);
  }
  transaction.commit();
  return *token;
}

}  // namespace ogive::engine

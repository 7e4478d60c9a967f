#include "ogive/engine/access/tokens.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/access/guests.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/access/identity.hpp"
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
  const data::RowId row = data::insert_token(database, token, data::hash_of({secret}), learner);
  return {.token = data::load_token(database, row), .secret = std::move(secret)};
}

data::Token require_stored_token(data::Database& database, std::string_view id_or_secret) {
  std::optional<data::Token> token = data::find_token(database, id_or_secret);
  if (!token) {
    token = data::find_token_by_hash(database, data::hash_of({id_or_secret}));
  }
  if (!token) {
    throw data::Error::not_found("there is no such token").with(data::Remedy::list_tokens);
  }
  return std::move(*token);
}

data::Token require_learners_token(data::Database& database, std::string_view id_or_secret) {
  data::Token token = require_stored_token(database, id_or_secret);
  if (token.is_owner()) {
    throw data::Error::invalid("the owner's token always reaches every exam");
  }
  return token;
}

data::Learner same_person_in(const Exam& exam, const data::Token& token, bool same_id_is_same_person) {
  data::Database& database = exam.database();
  const data::Learner holder =
      data::require_learner(database, data::find_exam(database, token.exam).value_or(0), token.learner);
  for (const auto& [other_exam, other] : data::load_linked_learners(database, holder.row)) {
    if (other_exam == exam.row()) {
      return data::load_learner(database, other);
    }
  }
  if (std::optional<data::Learner> namesake = data::find_learner(database, exam.row(), holder.name)) {
    if (!same_id_is_same_person) {
      throw data::Error::conflict(
          fmt::format("exam {} already has a learner {}, who may be somebody else. Say so if they are the same person",
                      data::in_quotes(exam.name()), data::in_quotes(holder.name)));
    }
    return std::move(*namesake);
  }
  data::Learner added = data::ensure_learner(database, exam.row(), holder.name, holder.group);
  added.display_name = holder.display_name;
  data::update_learner(database, exam.row(), added);
  return added;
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
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Learner holder = data::ensure_learner(
      exam.database(), exam.row(), checked_learner(exam, std::string(learner)), checked_label("a group", group));
  require_account(holder);
  IssuedToken issued = store_new_token(exam.database(), {.created_at = exam.now()}, holder.row, options);
  transaction.commit();
  return issued;
}

data::Token extend_token(const Exam& exam, std::string_view id_or_secret, const std::optional<std::string>& learner,
                         bool same_id_is_same_person) {
  checked_name("an exam", exam.name());
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  data::Token token = require_learners_token(database, id_or_secret);
  const auto seat = std::ranges::find(token.seats, exam.name(), &data::Seat::exam);
  if (seat != token.seats.end() && !learner) {
    return token;
  }
  const data::Learner person = learner ? data::ensure_learner(database, exam.row(), checked_learner(exam, *learner))
                                       : same_person_in(exam, token, same_id_is_same_person);
  require_account(person);
  if (seat == token.seats.end()) {
    data::add_seat(database, token.row, person.row);
  } else if (seat->learner != person.name) {
    throw data::Error::conflict(fmt::format("this link already reaches {} in exam {}", data::in_quotes(seat->learner),
                                            data::in_quotes(exam.name())));
  }
  token = data::load_token(database, token.row);
  transaction.commit();
  return token;
}

data::Token narrow_token(const Exam& exam, std::string_view id_or_secret) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  data::Token token = require_learners_token(database, id_or_secret);
  if (token.seats.size() == 1 && token.exam == exam.name()) {
    throw data::Error::conflict("this link reaches no other exam; revoke it instead");
  }
  data::remove_seat(database, token.row, exam.row());
  token = data::load_token(database, token.row);
  transaction.commit();
  return token;
}

std::optional<data::Token> authenticate(Workspace& workspace, std::string_view secret) {
  const auto find = secret.starts_with(kGuestTokenPrefix) ? data::find_guest_token : data::find_token_by_hash;
  std::optional<data::Token> token = find(workspace.database(), data::hash_of({secret}));
  return token && token->is_valid(workspace.clock()) ? std::move(token) : std::nullopt;
}

data::Token revoke_token(Workspace& workspace, std::string_view id_or_secret) {
  data::Database& database = workspace.database();
  data::Transaction transaction(database, data::Transaction::write);
  data::Token token = require_stored_token(database, id_or_secret);
  if (!token.revoked_at) {
    token.revoked_at = workspace.clock();
    data::mark_token_revoked(database, token.row, *token.revoked_at);
  }
  transaction.commit();
  return token;
}

}  // namespace ogive::engine

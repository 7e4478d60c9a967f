#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/token.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

inline constexpr int kLongestTokenDays = 36'500;
inline constexpr std::string_view kGuestTokenPrefix = "ogive_guest_";

struct TokenOptions {
  std::string label;        // A note for the owner.
  std::optional<int> days;  // Until it expires; never by default.
};

/// The only time that the secret is known: the database keeps its hash.
struct IssuedToken {
  data::Token token;
  std::string secret;

  /// The path that opens its holder's page. Browsers never send a fragment, so no server or proxy logs it.
  [[nodiscard]] std::string link() const { return (token.is_owner() ? "/owner#token=" : "/#token=") + secret; }
};

IssuedToken issue_owner_token(Workspace& workspace, const TokenOptions& options = {});
/// Issues one only if no owner's token is valid.
std::optional<IssuedToken> issue_first_owner_token(Workspace& workspace);
/// Adds the learner if need be, and to a `group` if one is named. Their earlier tokens stay valid.
IssuedToken issue_learner_token(const Exam& exam, std::string_view learner, const TokenOptions& options = {},
                                std::string_view group = {});

/// Lets a learner's token reach this exam too. Without a `learner` it reaches the same person: one who was under a link
/// with its holder before, or else one with the holder's id, who is added if need be. If the exam has somebody of that
/// id already, they may be a namesake, so that is refused unless `same_id_is_same_person`.
data::Token extend_token(const Exam& exam, std::string_view id_or_secret, const std::optional<std::string>& learner,
                         bool same_id_is_same_person = false);
/// Takes this exam out of those that a token reaches, unless it is the last.
data::Token narrow_token(const Exam& exam, std::string_view id_or_secret);

/// Empty if the secret is unknown, revoked or expired.
[[nodiscard]] std::optional<data::Token> authenticate(Workspace& workspace, std::string_view secret);

/// Takes its id or its secret. Revoking it again changes nothing.
data::Token revoke_token(Workspace& workspace, std::string_view id_or_secret);

}  // namespace ogive::engine

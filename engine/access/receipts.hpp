#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/token.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// A write that its sender has named with a key, so that sending it again does not do it again. To make that certain,
/// look, write and record in one transaction.
class KeyedWrite {
 public:
  /// Keys are private to a token. `what` and `body` together identify the request.
  KeyedWrite(Workspace& workspace, const data::Token& token, std::string_view token_secret, std::string_view key,
             std::string_view what, std::string_view body);

  enum class History { unseen, done, key_reused };
  [[nodiscard]] History history() const { return history_; }
  /// For one that is done; empty if none was kept, or a learner has been forgotten since.
  [[nodiscard]] const std::optional<std::string>& kept_reply() const { return kept_reply_; }

  /// Remembers it for at least a day. A reply can hold new tokens, so it is sealed with the sender's own.
  void record(std::optional<std::string_view> reply) const;

 private:
  Workspace& workspace_;
  data::RowId token_;
  std::string seal_secret_;
  std::string key_hash_;
  std::string request_hash_;
  History history_ = History::unseen;
  std::optional<std::string> kept_reply_;
};

}  // namespace ogive::engine

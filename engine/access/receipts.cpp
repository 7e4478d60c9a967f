#include "ogive/engine/access/receipts.hpp"

#include "ogive/data/secrets.hpp"
#include "ogive/data/store/access/access.hpp"

namespace ogive::engine {

KeyedWrite::KeyedWrite(Workspace& workspace, const data::Token& token, std::string_view token_secret,
                       std::string_view key, std::string_view what, std::string_view body)
    : workspace_(workspace),
      token_(token.row),
      seal_secret_(token_secret),
      key_hash_(data::hash_of({"key", token_secret, key})),
      request_hash_(data::hash_of({"request", token_secret, what, body})) {
  if (const std::optional<data::Receipt> receipt = data::find_receipt(workspace.database(), key_hash_)) {
    history_ = receipt->request_hash == request_hash_ ? History::done : History::key_reused;
    if (history_ == History::done && receipt->sealed_reply) {
      kept_reply_ = data::unseal(*receipt->sealed_reply, seal_secret_);
    }
  }
}

void KeyedWrite::record(std::optional<std::string_view> reply) const {
  constexpr data::Time kKeptFor = 86'400;
  const data::Time now = workspace_.clock();
  data::insert_receipt(workspace_.database(),
                       {.key_hash = key_hash_,
                        .token = token_,
                        .request_hash = request_hash_,
                        .sealed_reply = reply ? std::optional(data::seal(*reply, seal_secret_)) : std::nullopt,
                        .created_at = now},
                       now - kKeptFor);
}

}  // namespace ogive::engine

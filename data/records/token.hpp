#pragma once

#include <optional>
#include <string>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

/// Leave to use the HTTP API: the owner's reaches the whole database, a learner's one learner of one exam.
struct Token {
  RowId row = 0;
  std::string id;    // Names it in lists and logs; not a secret.
  std::string exam;  // This and `learner` are empty for the owner's.
  std::string learner;
  std::string label;
  Time created_at = 0;
  std::optional<Time> expires_at;
  std::optional<Time> revoked_at;
  bool guest = false;  // Its learner is a visitor who has not signed up.

  [[nodiscard]] bool is_owner() const { return learner.empty(); }
  [[nodiscard]] bool is_valid(Time now) const { return !revoked_at && (!expires_at || now < *expires_at); }
};

}  // namespace ogive::data

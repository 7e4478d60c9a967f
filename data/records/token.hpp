#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

/// The learner whom a token reaches in one exam.
struct Seat {
  std::string exam;
  std::string learner;
  std::string shown_name;
  std::vector<std::string> former_ids;  // Of learners who were merged into this one.
};

/// Leave to use the HTTP API: the owner's reaches the whole database, a learner's one learner in each of its exams.
struct Token {
  RowId row = 0;
  std::string id;    // Names it in lists and logs; not a secret.
  std::string exam;  // This and `learner` are empty for the owner's.
  std::string learner;
  std::string label;
  Time created_at = 0;
  std::optional<Time> expires_at;
  std::optional<Time> revoked_at;
  bool guest = false;       // Its learner is a visitor who has not signed up.
  std::vector<Seat> seats;  // That of `exam` first. A token that was not read from the database may have none.

  [[nodiscard]] bool is_owner() const { return learner.empty(); }
  [[nodiscard]] bool is_valid(Time now) const { return !revoked_at && (!expires_at || now < *expires_at); }
};

}  // namespace ogive::data

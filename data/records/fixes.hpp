#pragma once

#include <optional>
#include <string>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

/// The owner replaced an item's key.
struct KeyChange {
  RowId row = 0;
  ItemIndex item = 0;
  Choice old_key;
  Choice new_key;
  Time changed_at = 0;
  std::optional<Time> undone_at;
};

/// The owner looked at one of the audit's flags and chose to leave the item as it is.
struct Dismissal {
  ItemIndex item = 0;
  std::string flag;

  friend auto operator<=>(const Dismissal&, const Dismissal&) = default;
};

/// A learner says that an item is wrong.
struct ItemReport {
  ItemIndex item = 0;
  std::string learner;
  std::string comment;
  Time reported_at = 0;
};

}  // namespace ogive::data

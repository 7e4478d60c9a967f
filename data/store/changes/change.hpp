#pragma once

#include <optional>
#include <string_view>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// One thing that the owner does, inside a write transaction. While it lives, whatever this connection stores of items,
/// passages, the blueprint, votes and fixes is recorded as part of it, so that one Undo takes it all back.
class Change {
 public:
  /// `kind` is one word, such as "edit" or "import"; `summary` is for people, as in "Retired 12 questions".
  Change(Database& database, RowId exam, std::string_view kind, std::string_view summary, Time now);
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  ~Change();

  [[nodiscard]] RowId row() const { return row_; }
  void set_summary(std::string_view summary);
  /// For a change that turned out to change nothing: it is not listed.
  void drop();
  /// Its row if it has recorded anything. Otherwise it is dropped.
  std::optional<RowId> keep_if_any();

 private:
  Database& database_;
  RowId outer_;
  RowId row_;
};

/// The change that lives on this connection, or 0.
[[nodiscard]] RowId open_change(Database& database);

}  // namespace ogive::data

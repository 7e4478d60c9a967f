#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ogive/engine/catalogue/find.hpp"

namespace ogive::engine {

/// Questions by their ids, or by a filter, or all: exactly one of the three.
struct ItemSelection {
  std::optional<std::vector<std::string>> ids;  // An empty list selects nothing.
  ItemFilter filter;
  bool all = false;
  std::optional<int> expected;  // How many the owner saw. Any other number is refused.
};

enum class BulkAction { retire, restore, tag, untag, move };

struct BulkChange {
  BulkAction action = BulkAction::retire;
  std::optional<std::string> name;  // The topic or the domain.
  ItemSelection selection;
  bool dry_run = false;
};

struct BulkResult {
  std::size_t selected = 0;
  std::size_t changed = 0;            // The others were already so.
  std::optional<data::RowId> change;  // What undoes it.
  std::string summary;                // Such as "Retired 12 questions".
  std::vector<std::string> warnings;
};

/// All of them or none, as one change that one Undo takes back.
BulkResult change_many(const Exam& exam, const BulkChange& request);

}  // namespace ogive::engine

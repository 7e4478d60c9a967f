#pragma once

#include <string>
#include <vector>

#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct UndoResult {
  bool changed = false;            // False if it had been undone already, so that a retry is harmless.
  data::StoredChange undone;       // As it now stands.
  std::vector<std::string> notes;  // What the owner should know, such as what had to stay.
};

/// Takes back what the change altered, and leaves later changes to other things as they are. The undo is listed as a
/// change of its own. Where a later change has altered the same thing it throws Error::conflict, and alters nothing.
UndoResult undo_change(const Exam& exam, data::RowId change);

}  // namespace ogive::engine

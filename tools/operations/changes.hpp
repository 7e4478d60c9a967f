#pragma once

#include <string>

#include "ogive/engine/changes/undo.hpp"
#include "ogive/tools/json/editing.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

/// Throws Error::not_found for anything but a number.
[[nodiscard]] data::RowId change_number(const std::string& typed);

struct ListChanges {
  static constexpr auto kSummary = "List the changes that were made to the exam, newest first";
  static constexpr auto to_json = change_json;

  static Listing<data::StoredChange> run(const Context& context);
};

struct UndoChange {
  static constexpr auto kSummary = "Take a change back, and keep later changes to other things";
  std::string change;

  Fields fields() { return {required({"change", into(change), "CHANGE", "Its number in the list of changes"})}; }
  static Json to_json(const engine::UndoResult& result);
  engine::UndoResult run(const Context& context) const;
};

}  // namespace ogive::tools

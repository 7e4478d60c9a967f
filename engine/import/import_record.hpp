#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/engine/import/import.hpp"

namespace ogive::engine {

inline constexpr std::array<std::string_view, 8> kImportKinds{"questions", "votes",    "responses", "parameters",
                                                              "blueprint", "outcomes", "readiness", "attributes"};

[[nodiscard]] inline std::string_view name_of(ImportKind kind) {
  return kImportKinds.at(static_cast<std::size_t>(kind));
}

/// While it lives, what is stored on the exam's connection belongs to one import, which can be taken back.
class ImportRecord {
 public:
  ImportRecord(const Exam& exam, ImportKind kind);

  /// Puts the import on the list, unless it changed nothing, and returns its number. Call it before the commit.
  std::optional<data::RowId> finish(const ImportResult& result);

 private:
  const Exam& exam_;
  ImportKind kind_;
  std::optional<int> calibration_before_;
  data::Change change_;
};

}  // namespace ogive::engine

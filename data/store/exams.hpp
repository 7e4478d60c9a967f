#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Of the exam that holds what a Draft hides. It is not listed or found, and no other exam can have such a name.
inline constexpr std::string_view kHiddenExamName = "\tdraft";

struct ExamState {
  std::optional<int> active_calibration;
  std::int64_t bank_revision = 0;      // Differs after any change to the items or the blueprint.
  std::int64_t evidence_revision = 0;  // Grows with everything that a new calibration would take in.
};

/// In the order they were created.
[[nodiscard]] std::vector<std::string> exam_names(Database& database);
[[nodiscard]] std::optional<RowId> find_exam(Database& database, std::string_view name);
RowId create_exam(Database& database, std::string_view name);

[[nodiscard]] ExamState load_exam_state(Database& database, RowId exam);
void mark_bank_changed(Database& database, RowId exam);
void mark_evidence_changed(Database& database, RowId exam, std::size_t changes = 1);

}  // namespace ogive::data

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/records/blueprint.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/data/store/totals.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct ExamStatus : data::ExamTotals {
  std::string exam;
  data::Blueprint blueprint;
  std::optional<data::CalibrationSummary> calibration;  // The active one.
  bool stale = false;  // Items, keys, votes or responses have changed since it was made.
};

[[nodiscard]] ExamStatus exam_status(const Exam& exam);

/// An item with the evidence about it and what the active calibration makes of that.
struct ItemOverview {
  data::Item item;
  data::Tally tally;
  std::int64_t responses = 0;
  std::optional<data::ItemParameters> parameters;
  int max_score = 1;
  std::optional<data::Passage> passage{};
};

/// The items at these rows, in the bank's order and with references for pictures. It reads no others.
[[nodiscard]] std::vector<ItemOverview> list_items(const Exam& exam, std::span<const data::RowId> rows);

}  // namespace ogive::engine

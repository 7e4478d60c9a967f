#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/blueprint.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct ExamStatus {
  std::string exam;
  std::size_t items = 0;
  std::size_t items_with_votes = 0;
  std::size_t votes = 0;
  std::size_t learners = 0;
  std::size_t responses = 0;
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

/// In the bank's order.
[[nodiscard]] std::vector<ItemOverview> list_items(const Exam& exam);

}  // namespace ogive::engine

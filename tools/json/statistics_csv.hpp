#pragma once

#include <string>

#include "ogive/engine/audit/examination.hpp"

namespace ogive::tools {

/// The figures of statistics_json, flattened to one row for each question. What the log cannot give is an empty cell.
[[nodiscard]] std::string statistics_csv(const engine::Examination& examination);

}  // namespace ogive::tools

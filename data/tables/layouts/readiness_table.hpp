#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/readiness_row.hpp"
#include "ogive/data/input/reading.hpp"

namespace ogive::data {

inline constexpr std::string_view kReadinessHeader =
    "learner,created_at,calibration,verdict,answers,pass_probability,expected_score,score_low,score_high,ability,"
    "ability_se,questions,pass_mark_low,pass_mark_high,domains";

/// A row of CSV under kReadinessHeader. Each domain is written as "name: answers expected low high".
void append_readiness_row(std::string& csv, const ReadinessRow& row);

/// Reads what append_readiness_row wrote. Only the domains may be left out.
[[nodiscard]] std::vector<ReadinessRow> read_readiness(InputFile file, Reading& reading);

}  // namespace ogive::data

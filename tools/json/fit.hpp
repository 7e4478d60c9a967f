#pragma once

#include <span>
#include <string>

#include "ogive/engine/calibration/evaluate.hpp"
#include "ogive/engine/files/fit_log.hpp"
#include "ogive/engine/files/score_log.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// `ids` name the log's items.
[[nodiscard]] Json log_fit_json(const engine::LogFit& fitted, const irt::Responses& responses,
                                std::span<const data::ParameterRow> rows);
[[nodiscard]] Json evaluation_json(const engine::Evaluation& evaluation);
[[nodiscard]] Json learner_score_json(const engine::LearnerScore& score);

}  // namespace ogive::tools

#pragma once

#include <string>

#include "ogive/engine/study/study.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json study_plan_json(const data::StudyPlan& plan);
[[nodiscard]] Json study_json(const engine::Study& study);

// Sentences for the learner, which the terminal and the page both show.
[[nodiscard]] std::string days_work_text(const engine::DaysWork& work);
[[nodiscard]] std::string study_advice_text(const engine::Study& study);

}  // namespace ogive::tools

#pragma once

#include "ogive/data/store/learners/learner_search.hpp"
#include "ogive/engine/access/guests.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

[[nodiscard]] Json listed_learner_json(const data::ListedLearner& listed);
[[nodiscard]] Json merged_json(const engine::Merged& merged);
[[nodiscard]] Json guest_status_json(const engine::GuestStatus& status);

}  // namespace ogive::tools

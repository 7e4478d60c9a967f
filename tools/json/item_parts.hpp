#pragma once

#include <optional>
#include <span>

#include "ogive/analytics/answers/typed_answers.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/tools/json/json.hpp"

// What the owner sees of a question beyond options and a key. It gives the answers away.

namespace ogive::tools {

/// Each part with what it accepts.
[[nodiscard]] Json owners_parts_json(const data::Item& item);

/// Those that were imported, by name.
[[nodiscard]] Json attributes_json(const data::Item& item);

/// The most frequent answers to each part, part by part.
[[nodiscard]] Json given_answers_json(const data::Item& item, std::span<const analytics::PartProfile> parts);

/// The fields `step_model`, `steps` and `wrong_answers`.
[[nodiscard]] Json item_shape_json(const data::Item& item, const std::optional<data::ItemParameters>& parameters);

}  // namespace ogive::tools

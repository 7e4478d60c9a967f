#pragma once

#include <string>

#include "ogive/data/records/part.hpp"

namespace ogive::analytics::audit {

/// What a part accepts, for its owner: such as "Paris" or "Lutetia" (1 of 2 marks), each in quotes.
[[nodiscard]] std::string describe_accepted(const data::Part& part);

}  // namespace ogive::analytics::audit

#pragma once

#include <string_view>

namespace ogive::irt {

// Argument checks for public entry points. Each throws std::invalid_argument with the name, the value and the valid
// range; NaN fails all of them.

void check_finite(std::string_view name, double value);
void check_positive(std::string_view name, double value);
void check_between(std::string_view name, double value, double low, double high);

}  // namespace ogive::irt

#pragma once

#include <string_view>

namespace ogive::data {

/// Throws Error::invalid for the name of a learner or an exam that would not come back unchanged from an export.
void check_new_name(std::string_view whose, std::string_view name);

}  // namespace ogive::data

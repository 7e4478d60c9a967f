#pragma once

#include "ogive/tools/operations/base/advice.hpp"

namespace ogive::tools {

/// For messages, which a page shows to people as they are. Empty where the message itself names the step.
[[nodiscard]] std::string_view http_advice(data::Remedy remedy);

/// For the programmer who reads a refusal: the route or the parameter that takes the step.
[[nodiscard]] std::string_view http_hint(data::Remedy remedy);

}  // namespace ogive::tools

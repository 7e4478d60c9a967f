#pragma once

#include "ogive/tools/operations/base/advice.hpp"

namespace ogive::tools {

/// The Adviser that names a query parameter or route.
[[nodiscard]] std::string_view http_advice(data::Remedy remedy);

}  // namespace ogive::tools

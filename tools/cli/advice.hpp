#pragma once

#include "ogive/tools/operations/base/advice.hpp"

namespace ogive::tools {

/// The Adviser that names a flag or command.
[[nodiscard]] std::string_view command_line_advice(data::Remedy remedy);

}  // namespace ogive::tools

#pragma once

#include <string_view>

#include "ogive/data/error.hpp"

namespace ogive::python {

/// How to take a remedy in Python.
[[nodiscard]] std::string_view advice(data::Remedy remedy);

}  // namespace ogive::python

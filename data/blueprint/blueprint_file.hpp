#pragma once

#include <string>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/records/blueprint.hpp"

namespace ogive::data {

/// Reads TOML. Any fault throws Error::invalid: half a blueprint is of no use.
[[nodiscard]] Blueprint read_blueprint(InputFile file, Reading& reading);

[[nodiscard]] std::string write_blueprint(const Blueprint& blueprint);

}  // namespace ogive::data

#pragma once

#include <string>

#include "ogive/data/input/input_file.hpp"

namespace ogive::data {

/// The file as a data URI. A logo goes into every page and report, so this throws Error::invalid, naming the file,
/// unless it is a PNG, JPEG, GIF, WebP or SVG of at most 256 KiB and 4,096 pixels a side, without scripts.
[[nodiscard]] std::string read_logo(const InputFile& file);

}  // namespace ogive::data

#pragma once

#include <string>
#include <string_view>

namespace ogive::data {

/// Writes a file that the user asked for. An existing one is replaced whole or not at all, and a database never.
/// Throws Error::invalid, naming the file and the cause.
void write_output_file(const std::string& path, std::string_view bytes);

}  // namespace ogive::data

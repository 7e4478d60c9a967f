#pragma once

#include <cstdint>
#include <string>

namespace ogive::tools {

/// The exam's name says what its data is, wherever it is shown.
inline constexpr const char* kDemoExam = "ML engineering demo (model-written, simulated votes)";

/// `wanted` if there is no such file or it is an earlier demo; otherwise the first of ogive-demo.db, ogive-demo-2.db,
/// ... of which that is true. So the demo never writes to anybody's own database.
[[nodiscard]] std::string demo_database_path(const std::string& wanted);

/// Imports the built-in bank with simulated votes, calibrates it, lets the simulated class study, and calibrates again.
/// What an earlier demo stored stays.
void fill_demo_database(const std::string& path, std::uint64_t seed);

}  // namespace ogive::tools

#pragma once

#include <filesystem>
#include <system_error>

namespace ogive::data {

/// Opens the file or folder with these flags of open(2), and waits until what it holds is on the disk. A file that
/// this creates is readable by this user alone.
[[nodiscard]] std::error_code flush_to_disk(const std::filesystem::path& path, int flags);

}  // namespace ogive::data

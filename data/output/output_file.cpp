#include "ogive/data/output/output_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "ogive/data/error.hpp"

namespace ogive::data {
namespace {

bool is_database_file(const std::filesystem::path& path) {
  constexpr std::string_view kMagic = "SQLite format 3";
  std::string start(kMagic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kMagic;
}

std::error_code write_bytes(const std::filesystem::path& path, std::string_view bytes) {
  errno = 0;
  std::ofstream file(path, std::ios::binary);
  if (file.is_open()) {
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
  }
  return file ? std::error_code() : std::error_code(errno == 0 ? EIO : errno, std::generic_category());
}

}  // namespace

void write_output_file(const std::string& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::is_regular_file(path, error) && is_database_file(path)) {
    throw Error::invalid(fmt::format("{} is a database and was left untouched; choose another file to write", path));
  }
  const fs::file_status existing = fs::symlink_status(path, error);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    error = write_bytes(path, bytes);  // A link, pipe or device must not be replaced by a file.
  } else {
    const std::string draft = fmt::format("{}.{}.part", path, ::getpid());
    error = write_bytes(draft, bytes);
    if (!error && fs::exists(existing)) {
      fs::permissions(draft, existing.permissions(), error);
    }
    if (!error) {
      fs::rename(draft, path, error);
    }
    std::error_code already_gone;
    fs::remove(draft, already_gone);
  }
  if (error) {
    throw Error::invalid(fmt::format("cannot write {}: {}", path, error.message()));
  }
}

}  // namespace ogive::data

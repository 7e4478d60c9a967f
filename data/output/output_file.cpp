#include "ogive/data/output/output_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "ogive/data/error.hpp"
#include "ogive/data/output/durable.hpp"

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

/// The file that a link leads to, which need not exist. The links in /proc, such as the one behind /dev/stdout, stand
/// for open streams and are not followed.
std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(path, error); ++links) {
    const std::filesystem::path folder =
        std::filesystem::canonical(std::filesystem::absolute(path).parent_path(), error);
    if (error || folder.string().starts_with("/proc/")) {
      break;
    }
    path = folder / std::filesystem::read_symlink(path, error);
  }
  return path;
}

}  // namespace

void write_output_file(const std::string& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::is_regular_file(path, error) && is_database_file(path)) {
    throw Error::invalid(fmt::format("{} is a database and was left untouched; choose another file to write", path));
  }
  const fs::path target = behind_links(path);
  const fs::file_status existing = fs::symlink_status(target, error);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    error = write_bytes(path, bytes);  // A stream, pipe or device must not be replaced by a file.
  } else {
    const std::string draft = fmt::format("{}.{}.part", target.string(), ::getpid());
    error = write_bytes(draft, bytes);
    if (!error) {
      error = flush_to_disk(draft, O_RDONLY);  // Some disks say only now that they are full.
    }
    if (!error && fs::exists(existing)) {
      fs::permissions(draft, existing.permissions(), error);
    }
    if (!error) {
      fs::rename(draft, target, error);
    }
    std::error_code already_gone;
    fs::remove(draft, already_gone);
  }
  if (error) {
    throw Error::invalid(fmt::format("cannot write {}: {}", path, error.message()));
  }
}

}  // namespace ogive::data

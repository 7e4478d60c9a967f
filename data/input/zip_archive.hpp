#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/text/strings.hpp"

struct zip;

namespace ogive::data {

/// A zip archive that is read in memory: its paths are only names and never reach the disk.
/// Throws Error::invalid if it is damaged, encrypted or past a limit.
class ZipArchive {
 public:
  /// The file must outlive the archive.
  explicit ZipArchive(const InputFile& file);

  /// The paths of its files, in the archive's order, with forward slashes.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
  [[nodiscard]] bool contains(std::string_view path) const { return entries_.contains(path); }

  /// One file, named "archive.zip/path". All reads together count against limits::kUnpackedBytes.
  [[nodiscard]] InputFile read(std::string_view path);

 private:
  struct Entry {
    std::uint64_t index = 0;
    std::uint64_t size = 0;
  };

  std::string name_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::vector<std::string> paths_;
  StringMap<Entry> entries_;
  std::size_t unpacked_ = 0;
};

}  // namespace ogive::data

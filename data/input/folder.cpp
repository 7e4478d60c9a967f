#include "ogive/data/input/folder.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"

namespace ogive::data {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) {
    return part.native().starts_with('.') || part.native().starts_with("~$") || part == "node_modules" ||
           part == "__MACOSX";
  });
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  const fs::path inside = fs::relative(path, folder, error);  // With links followed.
  return !error && !inside.empty() && *inside.begin() != ".." && fs::is_regular_file(path, error);
}

std::optional<std::string> read_picture(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  if (!lies_within(path, folder) || fs::file_size(path, error) > limits::kImageBytes) {
    return std::nullopt;
  }
  return read_input_file(path).bytes;
}

std::vector<std::string> list_folder(const std::string& name) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(name, error); !error && entry != fs::end(entry); entry.increment(error)) {
    if (is_hidden(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (lies_within(entry->path(), name)) {
      paths.push_back(entry->path().lexically_relative(name));
    }
    if (paths.size() > limits::kArchiveEntries) {
      throw Error::invalid(
          {name}, fmt::format("the folder is past the limit of {}.", count_of(limits::kArchiveEntries, "file")));
    }
  }
  if (error) {
    throw Error::invalid({name}, fmt::format("cannot be read: {}.", error.message()));
  }
  return paths;
}

}  // namespace

Folder::Folder(const InputFile& folder) : name_(folder.name) {
  paths_ = folder.is_folder ? list_folder(name_) : archive_.emplace(folder).paths();
  std::erase_if(paths_, [](const std::string& path) { return is_hidden(fs::path(path).lexically_normal()); });
  std::ranges::sort(paths_, [](const std::string& first, const std::string& second) {
    return strverscmp(first.c_str(), second.c_str()) < 0;
  });
}

InputFile Folder::read(const std::string& path) {
  return archive_ ? archive_->read(path) : read_input_file(fs::path(name_) / path);
}

std::optional<std::string> Folder::read_linked(const std::string& path, const std::string& link) {
  const fs::path linked =
      (link.starts_with('/') ? fs::path(link).relative_path() : fs::path(path).parent_path() / link).lexically_normal();
  if (!archive_) {
    return read_picture(name_ / linked, name_);
  }
  return archive_->contains(linked.native()) ? std::optional(archive_->read(linked.native()).bytes) : std::nullopt;
}

std::optional<std::string> read_beside(const InputFile& file, const std::string& link) {
  const fs::path folder = "." / fs::path(file.name).parent_path();
  return file.is_on_disk ? read_picture(folder / fs::path(link).relative_path(), folder) : std::nullopt;
}

InputFile read_file_or_folder(const std::string& path) {
  std::error_code unreadable;
  return path != "-" && fs::is_directory(path, unreadable)
             ? InputFile{.name = path, .is_decoded = true, .is_folder = true}
             : read_input_file(path);
}

}  // namespace ogive::data

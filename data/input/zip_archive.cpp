#include "ogive/data/input/zip_archive.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <zip.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"

namespace ogive::data {
namespace {

zip_t* open_zip(const InputFile& file) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(file.bytes.data(), file.bytes.size(), 0, &error);
  zip_t* archive = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive == nullptr) {
    zip_source_free(source);
    throw Error::invalid({file.name}, fmt::format("the zip archive is damaged or cut short ({}).", cause));
  }
  return archive;
}

}  // namespace

ZipArchive::ZipArchive(const InputFile& file) : name_(file.name), archive_(open_zip(file), zip_discard) {
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  if (count > limits::kArchiveEntries) {
    throw Error::invalid(
        {name_}, fmt::format("the archive is past the limit of {}.", count_of(limits::kArchiveEntries, "file")));
  }
  for (std::uint64_t index = 0; index < count; ++index) {
    zip_stat_t facts;
    if (zip_stat_index(archive_.get(), index, 0, &facts) != 0 || facts.name == nullptr) {
      throw Error::invalid({name_}, "the zip archive's list of files is damaged.");
    }
    std::string path = facts.name;
    std::ranges::replace(path, '\\', '/');
    if (!path.ends_with('/') && entries_.try_emplace(path, Entry{index, facts.size}).second) {
      paths_.push_back(std::move(path));
    }
  }
}

InputFile ZipArchive::read(std::string_view path) {
  const auto found = entries_.find(path);
  if (found == entries_.end()) {
    throw Error::invalid({name_}, fmt::format("the archive lacks {}.", path));
  }
  const auto [index, size] = found->second;
  InputFile file{.name = fmt::format("{}/{}", name_, path)};
  if (size > limits::kDocumentBytes || unpacked_ + size > limits::kUnpackedBytes) {
    throw Error::invalid({file.name}, fmt::format("it unpacks past the limit of {} MiB a file or {} MiB an archive.",
                                                  limits::kDocumentBytes / limits::kMebibyte,
                                                  limits::kUnpackedBytes / limits::kMebibyte));
  }
  unpacked_ += size;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(archive_.get(), index, 0), zip_fclose);
  if (!entry) {
    throw Error::invalid({file.name}, fmt::format("it cannot be unpacked ({}).", zip_strerror(archive_.get())));
  }
  // Asking for one byte more shows up a false size and makes libzip verify the checksum.
  file.bytes.resize(size);
  char extra = 0;
  if (zip_fread(entry.get(), file.bytes.data(), size) != static_cast<zip_int64_t>(size) ||
      zip_fread(entry.get(), &extra, 1) != 0) {
    throw Error::invalid({file.name}, "it is damaged: its size or checksum is not the one that the archive states.");
  }
  return file;
}

}  // namespace ogive::data

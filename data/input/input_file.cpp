#include "ogive/data/input/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <vector>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/huge_pages.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

Error unreadable_file(const std::string& name) {
  return Error::invalid({name}, fmt::format("cannot be read: {}.", std::generic_category().message(errno)));
}

void check_file_size(const std::string& name, std::size_t size) {
  if (size > limits::kFileBytes) {
    throw Error::invalid({name}, fmt::format("the file is larger than the limit of {} MiB. Split it into parts.",
                                             limits::kFileBytes / limits::kMebibyte));
  }
}

constexpr std::size_t kBlockBytes = std::size_t{1} << 16U;

std::string read_stream(std::FILE* stream, const std::string& name) {
  std::string bytes;
  struct stat status {};
  if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
    check_file_size(name, static_cast<std::size_t>(status.st_size));
    reserve_in_huge_pages(bytes, static_cast<std::size_t>(status.st_size));
  }
  std::vector<char> block(kBlockBytes);
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    check_file_size(name, bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream) != 0) {
    throw unreadable_file(name);
  }
  return bytes;
}

/// zlib's reader of gzip files takes only descriptors, and an upload or a pipe has none to go back to.
gzFile open_gzip(const std::string& name, std::string_view packed) {
  const int copy = memfd_create("gzip", MFD_CLOEXEC);
  const bool copied = copy >= 0 && pwrite(copy, packed.data(), packed.size(), 0) == std::ssize(packed);
  gzFile file = copied ? gzdopen(copy, "rb") : nullptr;
  if (file == nullptr) {
    close(copy);
    throw Error::unavailable(fmt::format("{}: there is no room to unpack it.", name));
  }
  return file;
}

std::string gunzip(const std::string& name, std::string_view packed) {
  const std::size_t limit = std::clamp(packed.size() * limits::kGzipRatio, limits::kGzipFreeBytes, limits::kFileBytes);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(open_gzip(name, packed), gzclose);
  std::string bytes;
  if (packed.size() >= 4) {  // The last four bytes claim a size (RFC 1952), which is exact for one member.
    const std::size_t claimed = boost::endian::load_little_u32(reinterpret_cast<const Bytef*>(packed.end() - 4));
    reserve_in_huge_pages(bytes, claimed <= limit ? claimed : 0);
  }
  std::vector<char> block(kBlockBytes);
  while (const std::size_t count = gzfread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > limit) {
      throw Error::invalid({name}, fmt::format("it unpacks to more than {} MiB, the limit for a gzip file of its size.",
                                               limit / limits::kMebibyte));
    }
    bytes.append(block.data(), count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status != Z_OK) {
    throw Error::invalid({name}, "the gzip file is damaged or cut short.");
  }
  return bytes;
}

}  // namespace

InputFile read_input_file(const std::string& path) {
  if (path == "-") {
    const std::string name = "standard input";
    return make_input_file(name, read_stream(stdin, name));
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) {
    throw unreadable_file(path);
  }
  InputFile file = make_input_file(path, read_stream(stream.get(), path));
  file.is_on_disk = true;
  return file;
}

InputFile make_input_file(std::string name, std::string bytes) {
  check_file_size(name, bytes.size());
  if (bytes.starts_with("\x1f\x8b")) {
    bytes = gunzip(name, bytes);
  }
  return {std::move(name), std::move(bytes)};
}

bool has_extension(std::string_view file_name, std::initializer_list<std::string_view> endings) {
  scan::take_end(file_name, {".gz"});
  return scan::take_end(file_name, endings);
}

std::string stem_of(std::string_view file_name) {
  if (file_name.ends_with(".gz")) {
    file_name.remove_suffix(3);
  }
  return std::filesystem::path(file_name).stem().string();
}

}  // namespace ogive::data

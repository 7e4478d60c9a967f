#include "ogive/data/input/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <sys/stat.h>
#include <zlib.h>

#include "ogive/data/error.hpp"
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

std::string read_stream(std::FILE* stream, const std::string& name) {
  std::string bytes;
  struct stat status {};
  if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
    check_file_size(name, static_cast<std::size_t>(status.st_size));
    bytes.reserve(static_cast<std::size_t>(status.st_size));
  }
  std::vector<char> block(std::size_t{1} << 16U);
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    check_file_size(name, bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream) != 0) {
    throw unreadable_file(name);
  }
  return bytes;
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// The unpacked size that the last four bytes claim (RFC 1952): exact for one member under 4 GB.
std::size_t claimed_gzip_size(std::string_view bytes) {
  std::size_t size = 0;
  for (std::size_t back = 1; back <= 4 && back <= bytes.size(); ++back) {
    size = (size << 8U) | static_cast<unsigned char>(bytes[bytes.size() - back]);
  }
  return size;
}

std::string gunzip(const std::string& name, std::string& packed) {
  const std::size_t limit = std::clamp(packed.size() * limits::kGzipRatio, limits::kGzipFreeBytes, limits::kFileBytes);
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) {  // Adding 16 selects the gzip wrapper.
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());

  std::string bytes;
  if (const std::size_t claimed = claimed_gzip_size(packed); claimed <= limit) {
    bytes.reserve(claimed);
  }
  std::vector<char> block(std::size_t{1} << 18U);
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error::invalid({name}, "the gzip file is damaged or cut short.");
    }
    const std::size_t count = block.size() - stream.avail_out;
    if (bytes.size() + count > limit) {
      throw Error::invalid({name}, fmt::format("it unpacks to more than {} MiB, the limit for a gzip file of its size.",
                                               limit / limits::kMebibyte));
    }
    bytes.append(block.data(), count);
    if (status == Z_STREAM_END) {
      if (!is_gzip(std::string_view(packed).substr(packed.size() - stream.avail_in))) {
        return bytes;
      }
      inflateReset(&stream);  // `cat a.gz b.gz` is a valid gzip file.
    }
  }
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
  if (is_gzip(bytes)) {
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

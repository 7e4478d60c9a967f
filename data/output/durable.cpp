#include "ogive/data/output/durable.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace ogive::data {

std::error_code flush_to_disk(const std::filesystem::path& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const int fault = file < 0 || fsync(file) != 0 ? errno : 0;
  if (file >= 0) {
    close(file);
  }
  return {fault, std::generic_category()};
}

}  // namespace ogive::data

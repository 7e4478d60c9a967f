#include "ogive/data/store/maintenance.hpp"

#include <filesystem>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/output/durable.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

void flush_or_throw(const std::filesystem::path& path, int flags) {
  if (const std::error_code fault = flush_to_disk(path, flags)) {
    throw std::system_error(fault);
  }
}

}  // namespace

std::uintmax_t write_backup(Database& database, const std::string& path) {
  std::error_code ignored;
  if (path.empty() || std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
    throw Error::invalid(fmt::format("a backup needs the name of a file that does not exist yet, not \"{}\"", path));
  }
  const std::filesystem::path target = std::filesystem::absolute(path);
  const std::string partial = fmt::format("{}.{}.partial", target.string(), random_hex(4));
  const auto failure = [&](const std::string& cause) {
    std::filesystem::remove(partial, ignored);
    std::filesystem::remove(partial + "-journal", ignored);
    return Error::unavailable(fmt::format("cannot write the backup {}: {}", path, cause));
  };
  try {
    flush_or_throw(partial, O_WRONLY | O_CREAT | O_EXCL);  // Readable by this user alone.
    SQLite::Statement copy(database.connection().sqlite, "VACUUM INTO ?");
    copy.bind(1, partial);
    copy.exec();
    flush_or_throw(partial, O_WRONLY);
    std::filesystem::rename(partial, target);
    flush_or_throw(target.parent_path(), O_RDONLY);
    return std::filesystem::file_size(target);
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  } catch (const SQLite::Exception& error) {
    throw failure(error.what());
  }
}

void compact(Database& database) {
  execute(database, "VACUUM");
  // A checkpoint waits for readers and writers, but returns at once, with -1 frames, if another is under way.
  constexpr int kTries = 100;
  int frames = -1;
  for (int attempt = 0; attempt < kTries && frames == -1; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
    Query checkpoint(database, "PRAGMA wal_checkpoint(TRUNCATE)");
    checkpoint.next();
    bool busy = false;
    checkpoint.read(busy, frames);
    if (!busy) {
      return;
    }
  }
  throw Error::unavailable(
      fmt::format("another program is still reading {}, so its write-ahead log cannot be emptied", database.path()));
}

void favour_many_small_writes(Database& database) {
  execute(database, "PRAGMA cache_size = -32000");
  execute(database, "PRAGMA temp_store = MEMORY");
}

}  // namespace ogive::data

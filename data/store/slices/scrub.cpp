#include "ogive/data/store/slices/scrub.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <sqlite3.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/maintenance.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/slices/log_folder.hpp"
#include "ogive/data/store/slices/page_gaps.hpp"
#include "ogive/data/store/write_ahead_log.hpp"

// Only the folding of the log writes to the database file. So while the write lock is held and the whole log is folded,
// the file is the database as every reader sees it, and nobody else changes it. Only then is a page written here, and
// only bytes that mean nothing differ, so a crash in the middle of a write does no harm.

namespace ogive::data {
namespace {

constexpr std::chrono::milliseconds kRestBetweenLocks{3};

/// The database file by its pages, from 1. It uses SQLite's handle, since closing another would drop SQLite's locks.
class PageFile {
 public:
  explicit PageFile(Database& database)
      : database_(database), page_(select_value<std::size_t>(database, "PRAGMA page_size").value()) {
    sqlite3_file_control(database.connection().sqlite.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                         static_cast<void*>(&file_));
  }

  /// Reads which pages there are, and which are free. False for a layout that ogive does not make.
  bool read_layout() {
    // Below this many pages, no page of a long value begins with the same byte as a page of a table.
    constexpr std::uint32_t kMostPages = 1U << 25U;
    read(1);
    const std::uint32_t pages = number_in_page(page_, 28, 4);
    const bool has_reserved_bytes = page_[20] != 0;
    const bool has_pointer_maps = number_in_page(page_, 52, 4) != 0;
    if (has_reserved_bytes || has_pointer_maps || pages >= kMostPages) {
      return false;
    }
    uses_.assign(pages + 1, Use::data);
    const auto mark = [&](std::uint32_t page, Use use) {
      if (page < 2 || page > pages || std::exchange(uses_[page], use) != Use::data) {
        throw Error::unavailable(fmt::format("{} is damaged; restore it from a backup", database_.path()));
      }
    };
    for (std::uint32_t trunk = number_in_page(page_, 32, 4); trunk != 0; trunk = number_in_page(page_, 0, 4)) {
      mark(trunk, Use::trunk);
      read(trunk);
      const std::size_t leaves = std::min<std::size_t>(number_in_page(page_, 4, 4), page_.size() / 4 - 2);
      for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
        mark(number_in_page(page_, 8 + 4 * leaf, 4), Use::free);
      }
    }
    return true;
  }

  /// Those with anything in their gaps. It needs no lock. Page 1 holds only the schema.
  [[nodiscard]] std::vector<std::uint32_t> unclean_pages() {
    std::vector<std::uint32_t> pages;
    for (std::uint32_t page = 2; page < uses_.size(); ++page) {
      if (read_and_clear(page)) {
        pages.push_back(page);
      }
    }
    return pages;
  }

  void clean(std::uint32_t page) {
    if (page < uses_.size() && read_and_clear(page)) {
      check(file_->pMethods->xWrite(file_, page_.data(), static_cast<int>(page_.size()), offset_of(page)));
    }
  }

  void flush() { check(file_->pMethods->xSync(file_, SQLITE_SYNC_FULL)); }

 private:
  enum class Use : char { data, trunk, free };

  [[nodiscard]] sqlite3_int64 offset_of(std::uint32_t page) const { return (page - 1) * std::ssize(page_); }

  void check(int result) const {
    if (result != SQLITE_OK && result != SQLITE_IOERR_SHORT_READ) {  // What lies past the end is read as zeros.
      throw Error::unavailable(fmt::format("cannot use {}: {}", database_.path(), sqlite3_errstr(result)));
    }
  }

  void read(std::uint32_t page) {
    check(file_->pMethods->xRead(file_, page_.data(), static_cast<int>(page_.size()), offset_of(page)));
  }

  bool read_and_clear(std::uint32_t page) {
    read(page);
    return uses_[page] == Use::free    ? clear_bytes(page_)
           : uses_[page] == Use::trunk ? clear_trunk_page(page_)
                                       : clear_tree_page(page_);
  }

  Database& database_;
  sqlite3_file* file_ = nullptr;
  std::vector<unsigned char> page_;
  std::vector<Use> uses_;
};

/// Repeats `attempt` once the log is nearly folded, for as long as the database waits for a lock.
template <typename Attempt>
void once_unread(Database& database, const Attempt& attempt) {
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(database.connection().lock_wait_ms);
  while (!fold_log_aside(database) || !attempt()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error::unavailable(fmt::format(
          "another program is still reading {}, so its write-ahead log cannot be emptied", database.path()));
    }
    std::this_thread::sleep_for(kRestBetweenLocks);
  }
}

/// Runs `work` while the file is the whole database, and hands it the transaction that holds the lock. That is the
/// `guard`'s, since a connection cannot fold the log inside its own transaction.
template <typename Work>
void with_file_at_rest(Database& database, Database& guard, const Work& work) {
  once_unread(database, [&] {
    Transaction lock(guard, Transaction::write);
    if (!fold_log_aside(database)) {
      return false;
    }
    work(lock);
    return true;
  });
}

/// Any commit makes the other connections drop the pages that they hold, which they would otherwise write back.
void commit_no_change(Database& guard, Transaction& lock) {
  execute(guard, fmt::format("PRAGMA user_version = {}", select_value<int>(guard, "PRAGMA user_version").value()));
  lock.commit();
}

bool try_checkpoint(Database& database, int mode) {
  Connection& connection = database.connection();
  const int lock_wait_ms = std::exchange(connection.lock_wait_ms, 2);  // It waits for readers with the write lock held.
  const int result = sqlite3_wal_checkpoint_v2(connection.sqlite.getHandle(), "main", mode, nullptr, nullptr);
  connection.lock_wait_ms = lock_wait_ms;
  return result == SQLITE_OK;
}

/// Giving a long log's space back takes tens of milliseconds, under the write lock. So most of it goes in steps: SQLite
/// cuts the log to the size limit of whoever commits first after a restart. Another writer may be first, and then a
/// step is lost.
void shorten_log(Database& database, Database& guard) {
  constexpr std::uintmax_t kStep = std::uintmax_t{1} << 20U;
  constexpr std::uintmax_t kTriesPerStep = 4;
  for (std::uintmax_t tries = kTriesPerStep * (log_size(database) / kStep); tries > 0; --tries) {
    const std::uintmax_t size = log_size(database);
    if (size <= kStep) {
      return;
    }
    execute(guard, fmt::format("PRAGMA journal_size_limit = {}", size - kStep));
    if (fold_log_aside(database) && try_checkpoint(database, SQLITE_CHECKPOINT_RESTART)) {
      Transaction lock(guard, Transaction::write);
      commit_no_change(guard, lock);
    }
    std::this_thread::sleep_for(kRestBetweenLocks);
  }
}

}  // namespace

void scrub(Database& database) {
  if (select_value<std::string>(database, "PRAGMA journal_mode") != std::optional<std::string>("wal")) {
    compact(database);
    return;
  }
  Database guard(database.path(), {.lock_wait = std::chrono::milliseconds(database.connection().lock_wait_ms)});
  execute(guard, "PRAGMA synchronous = NORMAL");  // Its commits change nothing, so nobody need wait for the disk.
  PageFile file(database);
  bool is_ours = false;
  with_file_at_rest(database, guard, [&](Transaction& /*lock*/) { is_ours = file.read_layout(); });
  if (!is_ours) {
    compact(database);
    return;
  }
  // A page that is clean now stays clean of what is already deleted.
  const std::vector<std::uint32_t> pages = file.unclean_pages();
  constexpr std::size_t kPagesAtOnce = 100;
  for (std::size_t first = 0; first < pages.size(); first += kPagesAtOnce) {
    with_file_at_rest(database, guard, [&](Transaction& lock) {
      const std::size_t end = file.read_layout() ? std::min(first + kPagesAtOnce, pages.size()) : first;
      for (std::size_t index = first; index < end; ++index) {
        file.clean(pages[index]);
      }
      commit_no_change(guard, lock);
    });
    file.flush();
    std::this_thread::sleep_for(kRestBetweenLocks);
  }
  shorten_log(database, guard);
  once_unread(database, [&] { return try_checkpoint(database, SQLITE_CHECKPOINT_TRUNCATE); });
}

}  // namespace ogive::data

#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace ogive::data {

struct Connection;

struct DatabaseOptions {
  bool create = false;                          // Otherwise a missing file is an error.
  std::chrono::milliseconds lock_wait{30'000};  // How long to wait for another writer.
};

/// One connection to an ogive database, for one thread at a time. Commits are durable (WAL, synchronous = FULL).
class Database {
 public:
  /// Migrates an older format. A file that is not ours, or is from a newer version, is refused untouched.
  explicit Database(const std::string& path, const DatabaseOptions& options = {});
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// For the store's own files; see query.hpp.
  [[nodiscard]] Connection& connection() { return *connection_; }

 private:
  std::string path_;
  std::unique_ptr<Connection> connection_;
};

/// All or nothing: rolls back unless committed. Inside another transaction it is a savepoint, which lets a caller
/// group several use cases into one commit.
class Transaction {
 public:
  enum Access {
    read,   // One consistent snapshot; needs no commit.
    write,  // Takes the write lock at once, so what it reads stays true until it commits.
  };

  Transaction(Database& database, Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
  bool nested_;
  bool open_ = true;
};

}  // namespace ogive::data

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A long write as many short transactions, with rests in which others can write. Each slice must leave the database
/// sound; Draft makes them all or nothing. Inside a caller's transaction they are simply part of that.
class Slices {
 public:
  explicit Slices(Database& database);

  /// Takes the write lock, unless it has it. True if a new slice began, so that others may have written.
  bool hold();
  /// Whether the slice has had its time.
  [[nodiscard]] bool is_due() const { return !nested_ && Clock::now() >= due_; }
  void pause_if_due();
  /// Commits. Without this, the open slice is rolled back.
  void release();
  void roll_back() { transaction_.reset(); }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool has_company() const;

  Database& database_;
  bool nested_;
  std::optional<Transaction> transaction_;
  std::int64_t others_mark_ = 0;
  Clock::time_point others_seen_ = Clock::now();
  Clock::time_point folded_ = others_seen_;
  Clock::time_point released_;
  Clock::time_point due_;
  Clock::duration commit_time_{};
};

}  // namespace ogive::data

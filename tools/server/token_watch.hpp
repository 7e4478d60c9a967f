#pragma once

#include <atomic>
#include <cstdint>

#include "ogive/data/store/write_ahead_log.hpp"

namespace ogive::tools {

/// Tells the writer whether any token may have changed since the listener looked one up. While learners only answer,
/// none has, and the writer is spared looking it up again.
class TokenWatch {
 public:
  using Mark = std::uint64_t;

  /// To be taken before the look-up.
  [[nodiscard]] Mark mark() const { return changes_; }

  // Around a write that may change a token: from before it runs until it is committed or undone.
  void begin_change() { ++under_way_; }
  void end_change() {
    ++changes_;
    --under_way_;
  }

  /// For the writer alone, in its transaction. Whatever another connection has committed counts as a change.
  [[nodiscard]] bool is_unchanged_since(Mark taken, data::Database& writer) {
    if (const std::int64_t others = data::others_commit_mark(writer); others != others_) {
      others_ = others;
      ++changes_;
    }
    return under_way_ == 0 && changes_ == taken;
  }

 private:
  std::atomic<Mark> changes_ = 0;
  std::atomic<int> under_way_ = 0;
  std::int64_t others_ = -1;
};

}  // namespace ogive::tools

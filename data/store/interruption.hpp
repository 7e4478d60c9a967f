#pragma once

#include <atomic>
#include <exception>

namespace ogive::data {

struct Interrupted : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work was interrupted"; }
};

/// While this lives, another thread can end this one's work by setting the flag: its next step in any database throws
/// Interrupted, and what it has not committed is rolled back.
class Interruption {
 public:
  explicit Interruption(const std::atomic<bool>& is_wanted) : outer_(flag) { flag = &is_wanted; }
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() { flag = outer_; }

  /// Lets the clearing up after an exception run to its end.
  static void throw_if_wanted() {
    if (flag != nullptr && *flag && std::uncaught_exceptions() == 0 && !std::current_exception()) {
      throw Interrupted();
    }
  }

 private:
  static inline thread_local const std::atomic<bool>* flag = nullptr;
  const std::atomic<bool>* outer_;
};

}  // namespace ogive::data

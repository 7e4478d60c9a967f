#pragma once

#include <stdexcept>
#include <string>

namespace ogive::engine {

/// A guest, or a visitor who would be one, has met a limit.
class GuestRefusal : public std::runtime_error {
 public:
  enum class Cause {
    guests_off,
    guest_limit,  // They need an account.
    // These are limits for all guests together, and ease with time.
    too_many_guests,
    daily_limit,
  };

  GuestRefusal(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace ogive::engine

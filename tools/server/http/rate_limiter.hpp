#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

namespace ogive::tools {

/// Lets each caller make `per_second` requests on average, and ten seconds' worth at once. For one thread.
class RateLimiter {
 public:
  /// Counts one request and says whether it is within the rate. A rate of 0 allows everything.
  [[nodiscard]] bool allows(const std::string& caller, double per_second);

 private:
  using Clock = std::chrono::steady_clock;

  std::unordered_map<std::string, Clock::time_point> paid_off_at_;  // When the caller's allowance is whole again.
  Clock::time_point next_sweep_;
};

}  // namespace ogive::tools

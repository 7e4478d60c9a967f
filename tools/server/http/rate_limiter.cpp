#include "ogive/tools/server/http/rate_limiter.hpp"

#include <algorithm>

namespace ogive::tools {

bool RateLimiter::allows(const std::string& caller, double per_second) {
  constexpr std::chrono::seconds kBurst{10};
  if (per_second <= 0) {
    return true;
  }
  const Clock::time_point now = Clock::now();
  if (now >= next_sweep_) {
    std::erase_if(paid_off_at_, [now](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + kBurst;
  }
  Clock::time_point& paid_off_at = paid_off_at_[caller];
  const auto cost = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / per_second));
  const Clock::time_point later = std::max(paid_off_at, now) + cost;
  if (later > now + kBurst) {
    return false;
  }
  paid_off_at = later;
  return true;
}

}  // namespace ogive::tools

#pragma once

#include <cstdint>
#include <string>

namespace ogive::data {

/// Seconds since 1970-01-01 UTC.
using Time = std::int64_t;

inline constexpr Time kSecondsPerDay = 86'400;

[[nodiscard]] Time current_time();

/// As 2026-04-18T09:30:00Z.
[[nodiscard]] std::string format_time(Time time);

}  // namespace ogive::data

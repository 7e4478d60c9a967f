#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/time.hpp"

namespace date {
class time_zone;
}

namespace ogive::engine {

using Date = std::chrono::sys_days;

/// As 2026-04-18. Throws Error::invalid for anything else, or a day that does not exist.
[[nodiscard]] Date parse_date(std::string_view text);
[[nodiscard]] std::string format_date(Date day);

/// Where a learner's days begin and end.
class TimeZone {
 public:
  /// By a name such as "Asia/Tokyo" or an offset such as "+09:00"; empty for the machine's. Throws Error::invalid.
  explicit TimeZone(const std::string& name = {});

  [[nodiscard]] Date date_at(data::Time time) const;
  [[nodiscard]] data::Time start_of(Date day) const;

 private:
  [[nodiscard]] data::Time offset_at(data::Time time) const;

  const date::time_zone* named_ = nullptr;
  std::optional<data::Time> fixed_offset_;
};

}  // namespace ogive::engine

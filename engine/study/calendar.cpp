#include "ogive/engine/study/calendar.hpp"

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include <date/tz.h>
#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"

namespace ogive::engine {
namespace {

/// A 0 in the shape stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(
      text, shape, [](char mark, char wanted) { return wanted == '0' ? mark >= '0' && mark <= '9' : mark == wanted; });
}

int digits_at(std::string_view text, std::size_t first, std::size_t count) {
  return std::stoi(std::string(text.substr(first, count)));
}

const date::time_zone* find_zone(const std::string& name) {
  try {
    // The zones' folder also holds tables, such as zonenow.tab.
    return name.find('.') == std::string::npos ? date::locate_zone(name) : nullptr;
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

}  // namespace

Date parse_date(std::string_view text) {
  if (!has_shape(text, "0000-00-00")) {
    throw data::Error::invalid(
        fmt::format("{} is not a date: write the year, month and day as in 2027-04-18", data::in_quotes(text)));
  }
  const std::chrono::year_month_day day =
      std::chrono::year(digits_at(text, 0, 4)) / digits_at(text, 5, 2) / digits_at(text, 8, 2);
  if (!day.ok()) {
    throw data::Error::invalid(fmt::format("there is no such date as {}: the order is year, month, day", text));
  }
  return day;
}

std::string format_date(Date day) {
  const std::chrono::year_month_day parts(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(parts.year()), static_cast<unsigned>(parts.month()),
                     static_cast<unsigned>(parts.day()));
}

TimeZone::TimeZone(const std::string& name) {
  if ((has_shape(name, "+00:00") || has_shape(name, "-00:00")) && digits_at(name, 1, 2) <= 14 &&
      digits_at(name, 4, 2) < 60) {
    fixed_offset_ = data::Time{name.front() == '-' ? -60 : 60} * (60 * digits_at(name, 1, 2) + digits_at(name, 4, 2));
  } else if (!name.empty()) {
    named_ = find_zone(name);
    if (named_ == nullptr) {
      throw data::Error::invalid(
          fmt::format("the time zone {} is unknown: give a name such as Europe/Paris, or an offset such as +05:30",
                      data::in_quotes(name)));
    }
  }
}

data::Time TimeZone::offset_at(data::Time time) const {
  if (named_ != nullptr) {
    return named_->get_info(date::sys_seconds(std::chrono::seconds(time))).offset.count();
  }
  if (fixed_offset_) {
    return *fixed_offset_;
  }
  // Unlike the library's current zone, this obeys $TZ.
  const auto moment = static_cast<std::time_t>(time);
  std::tm parts{};
  return localtime_r(&moment, &parts) == nullptr ? 0 : parts.tm_gmtoff;
}

Date TimeZone::date_at(data::Time time) const {
  return std::chrono::floor<std::chrono::days>(std::chrono::sys_seconds(std::chrono::seconds(time + offset_at(time))));
}

data::Time TimeZone::start_of(Date day) const {
  // Where the clocks change that night, the offsets before and after give two answers.
  const data::Time midnight = day.time_since_epoch().count() * data::kSecondsPerDay;
  const data::Time before = midnight - offset_at(midnight - data::kSecondsPerDay);
  const data::Time after = midnight - offset_at(midnight + data::kSecondsPerDay);
  return date_at(std::min(before, after)) >= day ? std::min(before, after) : std::max(before, after);
}

}  // namespace ogive::engine

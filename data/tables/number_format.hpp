#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ogive::data {

/// A spreadsheet keeps a date as the days since an epoch. Old workbooks from a Mac have another one.
using SheetDays = std::chrono::duration<double, std::chrono::days::period>;
inline constexpr std::chrono::sys_days kSheetEpoch = std::chrono::year(1899) / 12 / 30;
inline constexpr std::chrono::sys_days kMacSheetEpoch = std::chrono::year(1904) / 1 / 1;

/// A spreadsheet's format code, such as "#,##0.00" or "d mmm yyyy" (ECMA-376, part 1, 18.8.30 and 18.8.31).
class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code = {});
  /// One that a workbook gives only by its number. Where that depends on the reader's country, dates are ISO 8601.
  [[nodiscard]] static NumberFormat built_in(unsigned id);

  /// For reading as data: unrounded, with dates in ISO 8601. Day 0 began at `epoch`.
  [[nodiscard]] std::string value(double number, std::chrono::sys_days epoch) const;
  /// As an English sheet shows it.
  [[nodiscard]] std::string shown(double number, std::chrono::sys_days epoch) const;

 private:
  [[nodiscard]] bool is_date(double number) const { return date_ && number >= 0.0 && number < 2e6; }

  std::string code_;
  bool date_ = false;
  bool percent_ = false;
  std::size_t digits_ = 0;  // The format "000" shows 7 as 007.
};

}  // namespace ogive::data

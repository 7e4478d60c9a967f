#pragma once

#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Oldest first.
[[nodiscard]] std::vector<CalibrationSummary> list_calibrations(Database& database, RowId exam);

/// Throws Error::not_found for an unknown number.
[[nodiscard]] Calibration load_calibration(Database& database, const Bank& bank, int number);

/// For a part of a bank: the parameters of the rest of the exam's items.
[[nodiscard]] std::vector<ItemParameters> load_other_parameters(Database& database, const Bank& bank, int number);

[[nodiscard]] bool calibrates_every_item(Database& database, RowId exam, int number);

/// Stores it under the exam's next number, which it returns, and makes it the active one.
int save_calibration(Database& database, const Bank& bank, const Calibration& calibration);

void activate_calibration(Database& database, RowId exam, int number);

}  // namespace ogive::data

#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// How many recent exams and mocks there were, and how many of them showed each item.

namespace ogive::data {

[[nodiscard]] double exposed_sessions(Database& database, RowId exam);
[[nodiscard]] double item_exposure(Database& database, RowId item);
/// By ItemIndex.
[[nodiscard]] std::vector<double> item_exposures(Database& database, const Bank& bank);
void count_exposed_session(Database& database, RowId exam);
void count_item_exposure(Database& database, RowId item);
void halve_exposure(Database& database, RowId exam);

}  // namespace ogive::data

#pragma once

#include <functional>
#include <span>
#include <string>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// Stored rows as text, for export. The first row that each visits is the header.

namespace ogive::data {

using RowVisitor = std::function<void(std::span<const std::string>)>;

/// `item,answer,votes,source`
void list_votes(Database& database, RowId exam, const RowVisitor& visit);
/// `learner,passed,time,prior_forecast`
void list_outcomes(Database& database, RowId exam, const RowVisitor& visit);

}  // namespace ogive::data

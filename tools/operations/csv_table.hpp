#pragma once

#include <string>

#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

/// Every list that the owner can read can also be had as CSV.
[[nodiscard]] inline bool offers_csv(const Operation& operation) {
  return operation.gives_listing && operation.access == Access::owner &&
         (operation.work == Work::read || operation.work == Work::analysis);
}

/// The operation's list, or a page of it, as a table in which no cell can run as a formula.
/// Each member is a column, "a.b" is the member of a member, and a list of plain values shares one cell.
[[nodiscard]] std::string csv_table(const Operation& operation, const Json& listed);

}  // namespace ogive::tools

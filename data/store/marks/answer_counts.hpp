#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Each answer that is stored for the item, and how many responses have it. Reads the exam's whole log.
[[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> count_answers(Database& database, const Bank& bank,
                                                                              ItemIndex item);

}  // namespace ogive::data

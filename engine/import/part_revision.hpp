#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"

namespace ogive::engine {

/// The file's parts, with the answers that the owner has accepted since the last import.
[[nodiscard]] std::vector<data::Part> revise_parts(const data::Item& stored, const data::Item& given,
                                                   std::vector<std::string>& warnings);

}  // namespace ogive::engine

#pragma once

#include <string>
#include <vector>

#include "ogive/engine/exam/specification/specification.hpp"

namespace ogive::engine {

/// The words of each rule that these questions, in this order, break as an exam of `length`.
[[nodiscard]] std::vector<std::string> broken_rules(const Specification& specification, const ItemList& questions,
                                                    int length);

}  // namespace ogive::engine

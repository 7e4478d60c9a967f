#pragma once

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// Throws BadParts unless the question with parts can be asked and marked.
void check_parts(const Item& item);

/// Whether a part accepts nothing but sentences, which are more likely model answers than ones to type.
[[nodiscard]] bool accepts_only_sentences(const Part& part);

}  // namespace ogive::data

#pragma once

#include <string>

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// An id for a question that came without one, such as "q-3fa94c01b2". It follows from the stem and the set of
/// options, so it is the same in every database.
[[nodiscard]] std::string stable_id(const Item& item);

/// The item's options, folded and sorted, as one text.
[[nodiscard]] std::string option_signature(const Item& item);

}  // namespace ogive::data

#pragma once

#include <string>

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// An id for a question that came without one, such as "q-3fa94c01b2". It follows from the stem and the set of
/// options, so it is the same in every database.
[[nodiscard]] std::string stable_id(const Item& item);

/// Ids from text ignore case, so "Tt x tt" and "TT x tt" get the same. Whether these two are such a pair.
[[nodiscard]] bool is_twin_of(const Item& question, const Item& other);

/// The id of the second of such a pair in a file of results.
[[nodiscard]] std::string twin_id(const Item& question);

}  // namespace ogive::data

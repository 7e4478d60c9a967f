#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"

// An item as named fields, which are what versions differ in and what an undo puts back.

namespace ogive::data {

/// As the members of Item are named.
using FieldNames = std::vector<std::string_view>;

[[nodiscard]] FieldNames differing_fields(const Item& first, const Item& second);
void copy_fields(const FieldNames& fields, const Item& from, Item& to);

/// As a JSON object.
[[nodiscard]] std::string write_fields(const FieldNames& fields, const Item& item);
/// Overwrites the fields that such an object holds.
void read_fields(std::string_view json, Item& item);

}  // namespace ogive::data

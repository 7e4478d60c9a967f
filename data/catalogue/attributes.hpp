#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/item.hpp"

// What a blueprint can ask of a question: the attributes that were imported, and its own id, domain, topic, kind,
// difficulty and passage.

namespace ogive::data {

/// The form in which names are stored and compared: "Item Type" is item_type.
[[nodiscard]] std::string attribute_name(std::string_view heading);

/// Empty if the question has none of this attribute_name().
[[nodiscard]] std::string_view imported_attribute(const Item& item, std::string_view name);

/// `name` is an attribute_name(). Only topics have several values. An imported kind or difficulty goes before the
/// question's own.
[[nodiscard]] std::vector<std::string_view> attribute_values(const Item& item, std::string_view name);

/// An empty value takes the attribute away, except a domain or topics, which then stay as they are.
void set_attribute(Item& item, const std::string& name, const std::string& value);

/// Those that at least one of the items has, in alphabetical order.
[[nodiscard]] std::vector<std::string> attribute_names(const std::vector<Item>& items);

}  // namespace ogive::data

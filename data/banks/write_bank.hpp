#pragma once

#include <ostream>
#include <span>

#include "ogive/data/banks/passages/passages.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// A JSON array from which read_bank() gives back every field.
void write_json_bank(std::span<const Item> items, std::ostream& out, const PassagesById& passages = {});

/// Moodle XML from which read_bank() gives back every field; those that Moodle lacks stand in an <ogive> element, which
/// it ignores. Bare items are left out, since Moodle has no question without text. Moodle is told to shuffle
/// the options of those that `takes_any_order` picks. A passage is a description above its first question.
void write_moodle_xml(std::span<const Item> items, std::ostream& out, bool (*takes_any_order)(const Item&) = nullptr,
                      const PassagesById& passages = {});

}  // namespace ogive::data

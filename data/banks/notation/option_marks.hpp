#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ogive/data/records/item.hpp"

// What authors and sites print before and after the words of an option.

namespace ogive::data {

struct OptionLabel {
  std::size_t option = 0;
  bool is_small = false;
};

/// Takes the letter of "B. text", "b) text", "(B) text", "B: text" or "Option B - text", or a capital alone.
std::optional<OptionLabel> take_option_label(std::string_view& text);

/// Options that all spell out their own label lose it.
void drop_option_labels(std::span<Option> options);

bool take_bullet(std::string_view& text);

/// Takes "✓" and its like off the front, and says whether one was there.
bool take_tick(std::string_view& text);

/// Takes "✓", "(correct)" and their like off the end of an option, and says whether one was there.
bool take_closing_tick(std::string_view& text);

/// Removes the "Most Voted" that forums print after an option, and says whether it was there.
bool take_most_voted(std::string_view& text);
/// The same for each option. Returns those that had the mark.
Choice take_most_voted(std::span<Option> options);

}  // namespace ogive::data

#pragma once

#include <string>
#include <string_view>

// What authors and sites print before and after the words of an option.

namespace ogive::data {

/// Takes "✓" and its like off the front, and says whether one was there.
bool take_tick(std::string_view& text);

/// Takes "✓", "(correct)" and their like off the end of an option, and says whether one was there.
bool take_closing_tick(std::string_view& text);

/// Removes the "Most Voted" that forums print after an option, and says whether it was there.
bool take_most_voted(std::string_view& text);
bool take_most_voted(std::string& text);

}  // namespace ogive::data

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ogive/data/records/choice.hpp"

namespace ogive::data {

/// Takes one option's letter, in the Latin, Cyrillic, Greek or full-width alphabet, and returns its position.
[[nodiscard]] std::optional<std::size_t> take_option_letter(std::string_view& text);

/// Takes the letters that open "D. Use ...", "A, C", "AC", "(b)" or "A and C because ...". Empty if there are none.
[[nodiscard]] Choice take_key_letters(std::string_view& text);

/// Takes a key as people write it: letters, each perhaps with its option's words, or those words alone, or "T" for the
/// option "True". What is left explains it. Empty if the text names no option.
[[nodiscard]] Choice take_written_key(std::string_view& text, std::span<const std::string> options);

/// The options of both.
[[nodiscard]] Choice joined(Choice first, Choice second);

/// Those of a question's `count` options whose position passes the test. Any past kMostOptions are left out.
template <typename Test>
[[nodiscard]] Choice options_where(std::size_t count, Test test) {
  Choice found;
  for (std::size_t option = 0; option < count && option < kMostOptions; ++option) {
    found = test(option) ? found.with(option) : found;
  }
  return found;
}

/// The warning for keys that are numbers which fit as well counted from 0 as from 1.
[[nodiscard]] std::string doubt_about_first_option(std::size_t taken);

}  // namespace ogive::data

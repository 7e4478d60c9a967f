#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// A stored text names a picture by its hash, as in ![a cell](data:image/png;sha256,9f86...). Whatever reads markup
// takes that for a picture, so only what shows a text to people needs the picture itself.

namespace ogive::data {

inline constexpr std::string_view kPictureReference = ";sha256,";
inline constexpr std::size_t kPictureHashDigits = 64;

/// The hashes that a text names, as views into it.
[[nodiscard]] inline std::vector<std::string_view> referenced_pictures(std::string_view text) {
  std::vector<std::string_view> hashes;
  for (std::size_t at = text.find(kPictureReference); at != std::string_view::npos; at = text.find(kPictureReference)) {
    text.remove_prefix(at + kPictureReference.size());
    if (text.size() > kPictureHashDigits && text.find_first_not_of("0123456789abcdef") == kPictureHashDigits &&
        text[kPictureHashDigits] == ')') {
      hashes.push_back(text.substr(0, kPictureHashDigits));
    }
  }
  return hashes;
}

}  // namespace ogive::data

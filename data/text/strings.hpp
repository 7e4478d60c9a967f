#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ogive::data {

/// Without ASCII white space and no-break spaces at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed, non-empty parts between separators.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// For comparing what people typed: Unicode case and compatibility forms folded, runs of white space as one space.
[[nodiscard]] std::string fold(std::string_view text);

/// An id in Unicode's composed form, so that "é" names the same learner however it was typed.
[[nodiscard]] std::string composed(std::string_view id);

/// The candidate that `text` is most likely a misspelling of, if any is near.
[[nodiscard]] std::optional<std::string> nearest_spelling(std::string_view text,
                                                          std::span<const std::string> candidates);

/// ". Did you mean "x"?" or ".", to end a sentence about a name that was not found.
[[nodiscard]] std::string suggest(std::string_view text, std::span<const std::string> candidates);

/// "1 question", "1,200 questions".
[[nodiscard]] std::string count_of(std::size_t count, std::string_view noun);

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// A map that a string_view can search without a copy.
template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;

}  // namespace ogive::data

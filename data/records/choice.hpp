#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ogive::data {

/// Options are labelled A to Z.
inline constexpr std::size_t kMostOptions = 26;

[[nodiscard]] inline std::string option_label(std::size_t option) { return {static_cast<char>('A' + option)}; }

/// A set of options: a key, a learner's answer or what a voter picked. Options count from 0, below kMostOptions.
class Choice {
 public:
  Choice() = default;

  /// Reads "AC", "a, c" or "C+A". Empty unless the text is distinct letters and separators alone.
  [[nodiscard]] static std::optional<Choice> parse(std::string_view letters);
  [[nodiscard]] static Choice of(std::size_t option) { return Choice().with(option); }

  [[nodiscard]] Choice with(std::size_t option) const { return Choice(bits_ | (1U << option)); }
  [[nodiscard]] bool contains(std::size_t option) const { return ((bits_ >> option) & 1U) != 0; }
  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(std::popcount(bits_)); }
  /// Whether a question with that many options has them all.
  [[nodiscard]] bool fits(std::size_t option_count) const { return (bits_ >> option_count) == 0; }
  /// Bit 0 is option A.
  [[nodiscard]] std::uint32_t bits() const { return bits_; }

  [[nodiscard]] std::string letters() const;              // "AC"
  [[nodiscard]] std::vector<std::string> labels() const;  // {"A", "C"}

  friend auto operator<=>(Choice, Choice) = default;

 private:
  explicit Choice(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

}  // namespace ogive::data

#pragma once

#include <bit>
#include <cstdint>

#include <boost/endian/conversion.hpp>

// Text eight bytes at a time.

namespace ogive::data {

inline constexpr std::uint64_t kEachByte = 0x0101010101010101U;

/// With the first byte lowest.
[[nodiscard]] inline std::uint64_t word_at(const char* at) {
  return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(at));
}

/// Passes over the bytes from '-' to DEL but the separator, and stops short of `stop`. Quotes, blanks and line ends lie
/// below that range, and the bytes of other characters above it.
[[nodiscard]] inline const char* skip_plain_bytes(const char* at, const char* stop, char separator) {
  const std::uint64_t separators = static_cast<unsigned char>(separator) * kEachByte;
  for (; stop - at >= 8; at += 8) {
    const std::uint64_t word = word_at(at);
    // A subtraction that borrows sets its byte's top bit.
    const std::uint64_t others = word | (word - '-' * kEachByte) | ((word ^ separators) - kEachByte);
    if (const std::uint64_t top_bits = others & (0x80U * kEachByte); top_bits != 0) {
      return at + static_cast<unsigned>(std::countr_zero(top_bits)) / 8;
    }
  }
  return at;
}

}  // namespace ogive::data

#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <boost/endian/conversion.hpp>
#include <tsl/robin_map.h>

namespace ogive::data {

/// Numbers names in the order they are first seen, taking those that Unicode composes alike for one. It is asked for
/// every row of a log.
class NameTable {
 public:
  [[nodiscard]] std::uint32_t number_of(std::string_view name) {
    const std::uint64_t word = as_word(name);
    if (word == 0) {
      return number_of_long(name);
    }
    if (word != last_word_) {  // A learner's rows usually follow each other.
      const auto found = short_names_.find(word);
      last_number_ = found == short_names_.end() ? add(name) : found->second;
      last_word_ = word;
    }
    return last_number_;
  }
  [[nodiscard]] std::size_t size() const { return names_.size(); }
  /// The names by number. The table is of no use afterwards.
  [[nodiscard]] std::vector<std::string> release();

 private:
  struct WordHash {
    /// Fibonacci hashing. The map takes the low bits, which a product mixes least.
    std::size_t operator()(std::uint64_t word) const { return ((word ^ (word >> 32U)) * 0x9e3779b97f4a7c15U) >> 32U; }
  };

  /// A name of one to seven bytes and its length as one number, which is quicker to hash and compare. Else 0.
  static std::uint64_t as_word(std::string_view name) {
    const std::uint64_t size = name.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(name.data());
    if (size == 0 || size > 7) {
      return 0;
    }
    if (size < 4) {
      return size << 56U | std::uint64_t{bytes[size - 1]} << 16U | std::uint64_t{bytes[size / 2]} << 8U | bytes[0];
    }
    const std::uint64_t last_four = boost::endian::load_little_u32(bytes + size - 4);
    return size << 56U | last_four << (8 * (size - 4)) | boost::endian::load_little_u32(bytes);
  }

  std::uint32_t number_of_long(std::string_view name);
  std::uint32_t add(std::string_view name);

  std::deque<std::string> names_;
  tsl::robin_map<std::uint64_t, std::uint32_t, WordHash> short_names_{4096};  // Sparse, so that few ids collide.
  tsl::robin_map<std::string_view, std::uint32_t> long_names_;                // Its keys lie in names_.
  std::uint64_t last_word_ = 0;
  std::uint32_t last_number_ = 0;
};

}  // namespace ogive::data

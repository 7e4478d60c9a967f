#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/delimited.hpp"

namespace ogive::data {

/// A quick way through the usual big log, whose rows are a learner, an item and a small whole number. It takes only
/// rows that can be read in no other way, and leaves the rest to the scanner.
class PlainRows {
 public:
  /// The numbers are scores, or else 0 and 1.
  PlainRows(LogCollector& collector, char separator, bool are_scores);

  /// Adds the plain rows that come next.
  void take(RowScanner& scanner);

 private:
  static constexpr std::size_t kBlockRows = 1024;
  static constexpr unsigned kSlotBits = 13;

  /// An item by its cell and the separator after it, where those fit in a word.
  struct Slot {
    std::uint64_t bytes = 0;
    std::uint32_t item = 0;
  };

  [[nodiscard]] static std::size_t slot_of(std::uint64_t bytes) {
    return (bytes * 0x9e3779b97f4a7c15U) >> (64U - kSlotBits);
  }
  // Each returns where the rows that it took end.
  const char* take_familiar_rows(const char* at, const char* last);
  const char* take_row(const char* at);
  /// Moves `at` past the cell and its separator. Empty if the cell is no plain id.
  [[nodiscard]] std::string_view take_id(const char*& at) const;

  LogCollector& collector_;
  char separator_;
  bool are_scores_;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << kSlotBits);
  std::string_view learner_cell_;  // The last one, with its separator.
  std::uint32_t learner_ = 0;

  std::size_t count_ = 0;  // Of the rows that wait in these.
  std::array<std::uint32_t, kBlockRows> learners_{};
  std::array<std::uint32_t, kBlockRows> items_{};
  std::array<Mark, kBlockRows> marks_{};
  std::array<std::uint8_t, kBlockRows> scores_{};
};

}  // namespace ogive::data

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A learner's responses in the order stored, and which of them the open Draft added.
struct DraftedHistory {
  std::vector<Response> responses;
  std::vector<bool> hidden;
};

/// For a Draft's hidden work.
[[nodiscard]] DraftedHistory load_drafted_history(Database& database, const Bank& bank, RowId learner);

/// What a Draft's responses will add to the kept counts and marks, which must not show them yet. Each learner's part
/// is known, so that it can be worked out again when they answer, or are merged or erased, meanwhile.
class DraftedCounts {
 public:
  /// Replaces the learner's part.
  void set(RowId learner, const DraftedHistory& history);
  void store(Database& database, const Bank& bank) const;

 private:
  struct Total {
    ItemIndex item = 0;
    std::string answer;
    bool right = false;
    std::int64_t firsts = 0;
    std::int64_t responses = 0;
  };
  struct Share {
    std::uint32_t total = 0;
    std::int16_t firsts = 0;  // -1 for a shown response that a hidden one will precede.
    std::int16_t responses = 0;
  };

  [[nodiscard]] std::uint32_t total_for(const Response& response);
  void add(std::span<const Share> shares, int times);

  std::vector<Total> totals_;
  std::vector<StringMap<std::uint32_t>> places_;  // By item and answer: that of the wrong ones, before the right ones.
  std::unordered_map<RowId, std::vector<Share>> shares_;
  std::uint32_t round_ = 0;
  std::vector<std::array<std::uint32_t, 2>> met_;  // By item: the last round in which it came at all, and shown.
};

}  // namespace ogive::data

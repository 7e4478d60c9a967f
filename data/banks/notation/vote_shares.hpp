#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "ogive/data/banks/notation/vote_text.hpp"

namespace ogive::data {

/// What a site prints for one answer.
struct VoteEntry {
  Choice answer;  // Empty for "other".
  std::optional<double> percent;
  std::optional<std::int64_t> count;
};

/// Whole votes from counts, percentages and a total, with their contradictions. Empty if an answer has no figure or
/// the figures cannot be brought to one scale.
[[nodiscard]] std::optional<PrintedVotes> count_votes(std::span<const VoteEntry> entries,
                                                      std::optional<std::int64_t> total);

}  // namespace ogive::data

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/evidence.hpp"

namespace ogive::data {

/// What percentages stand for when no total is printed. It is small because most forum questions have few votes.
inline constexpr std::int64_t kAssumedVotes = 10;

inline constexpr std::int64_t kMostVotes = 1'000'000'000;  // In one count or total.

struct PrintedVotes {
  Tally tally;
  Choice pick;  // The answer that the file calls the most voted.
  bool total_assumed = false;
  std::vector<std::string> warnings;  // Contradictions, as sentences for Problems::warn.
  bool past_limit = false;            // Then the tally is empty, and the fault is kPastVoteLimit.

  /// Shares are those of the comments, so where these are more than the total that was assumed, they give the total.
  [[nodiscard]] bool is_outnumbered_by(const Tally& comments) const {
    return total_assumed && comments.total() > kAssumedVotes;
  }
};

inline constexpr std::string_view kPastVoteLimit = "has a count past the limit of 1,000,000,000 votes.";
/// With {} for their text.
inline constexpr std::string_view kUnreadVotes = "the votes {} could not be read, and were left out.";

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

/// The answer that the file calls the most voted, else the one with more votes than any other. Empty for a tie.
[[nodiscard]] Choice community_pick(const PrintedVotes& votes);

/// Warns of contradictions and of an assumed total.
void report_doubts(const PrintedVotes& votes, const Place& place, Problems& problems);

}  // namespace ogive::data

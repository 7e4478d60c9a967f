#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/evidence.hpp"

namespace ogive::data {

struct JsonValue;

/// What percentages stand for when no total is printed. It is small because most forum questions have few votes.
inline constexpr std::int64_t kAssumedVotes = 10;

inline constexpr std::int64_t kMostVotes = 1'000'000'000;  // In one count or total.

struct PrintedVotes {
  Tally tally;
  Choice pick;  // The answer that the file calls the most voted.
  bool total_assumed = false;
  std::vector<std::string> warnings;  // Contradictions, as sentences for Problems::warn.
  bool past_limit = false;            // Then the tally is empty, and the fault is kPastVoteLimit.
};

inline constexpr std::string_view kPastVoteLimit = "has a count past the limit of 1,000,000,000 votes.";

/// Reads votes as sites print them: "A: 32, B: 1", "(31 responses) A 3% (1) ...", "A (94%) 6%", "AC (72%) Other",
/// "BCE (5%)CDE (3%)", "32/1/4/2" in option order, or a JSON tally. `total` is one that is known from elsewhere, such
/// as another column. Counts win over percentages. Empty if the text is not votes.
[[nodiscard]] std::optional<PrintedVotes> parse_votes(std::string_view text,
                                                      std::optional<std::int64_t> total = std::nullopt);

/// The same for [{"voted_answers": "A", "vote_count": 3}, ...], {"A": 3, "B": "25%"}, [3, 1] or a string of votes.
[[nodiscard]] std::optional<PrintedVotes> parse_json_votes(const JsonValue& tally,
                                                           std::optional<std::int64_t> total = std::nullopt);

[[nodiscard]] std::optional<std::int64_t> parse_vote_total(std::string_view text);

struct FoundVotes {
  PrintedVotes votes;
  std::size_t begin = 0;  // Of their label.
};

/// The votes that follow "Community vote ..." somewhere in a longer text.
[[nodiscard]] std::optional<FoundVotes> find_printed_votes(std::string_view text);

/// Adds a vote for each "Selected Answer: B" in the text of comments.
void count_selected_answers(std::string_view text, Tally& tally);

/// "A: 32, B+C: 1, Other: 2", which parse_votes() reads back.
[[nodiscard]] std::string print_votes(const Tally& tally);

}  // namespace ogive::data

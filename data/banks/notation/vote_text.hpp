#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/banks/notation/vote_shares.hpp"

namespace ogive::data {

struct JsonValue;

/// Reads votes as sites print them: "A: 32, B: 1", "(31 responses) A 3% (1) ...", "A (94%) 6%", "AC (72%) Other",
/// "BCE (5%)CDE (3%)", "32/1/4/2" in option order, or a JSON tally. `total` is one that is known from elsewhere, such
/// as another column. Counts win over percentages. Empty if the text is not votes.
[[nodiscard]] std::optional<PrintedVotes> parse_votes(std::string_view text,
                                                      std::optional<std::int64_t> total = std::nullopt);

/// The same for [{"voted_answers": "A", "vote_count": 3}, ...], {"A": 3, "B": "25%"}, [3, 1] or a string of votes.
[[nodiscard]] std::optional<PrintedVotes> parse_json_votes(const JsonValue& tally,
                                                           std::optional<std::int64_t> total = std::nullopt);

[[nodiscard]] std::optional<std::int64_t> parse_vote_total(std::string_view text);

/// What a file says beside each option of how its readers voted.
struct OptionVotes {
  Tally counts;
  std::string shares;  // "A (80%) B (20%)"
  Choice most_voted;

  void add_share(std::size_t option, std::string_view percent);
};

/// Takes "(80%)" off the end of an option.
std::optional<double> take_closing_share(std::string_view& text);
/// Takes "(12 votes)" off the end of an option.
std::optional<std::int64_t> take_closing_votes(std::string_view& text);

/// Where "Community vote distribution" stands in a text, or scan::kNowhere.
[[nodiscard]] std::size_t find_tally_heading(std::string_view text);
/// Where a text shows votes in any way that a forum prints them, or scan::kNowhere.
[[nodiscard]] std::size_t find_trace_of_votes(std::string_view text);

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

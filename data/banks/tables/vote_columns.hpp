#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// The columns that hold one question's votes in one row: `votes_A`, `votes_B`, ..., or one of votes as a site prints
/// them, with a total and a source if there are any.
class VoteColumns {
 public:
  /// With `plain_letters`, columns headed A, B, ... are votes too.
  VoteColumns(Table& table, bool plain_letters);

  [[nodiscard]] bool empty() const { return by_answer_.empty() && printed_ == kNoColumn; }
  /// Empty if the row has no votes. Throws BadRow.
  [[nodiscard]] std::optional<PrintedVotes> read(const Row& row) const;
  [[nodiscard]] std::string source(const Row& row) const { return std::string(row[source_]); }

 private:
  const Table& table_;
  std::vector<std::pair<Choice, Column>> by_answer_;
  Column printed_;
  Column total_;
  Column source_;
};

/// A cell with a count, "32", or a percentage, "82%". Throws BadRow.
[[nodiscard]] VoteEntry read_vote_entry(const Table& table, const Row& row, Column column, bool is_percent);
/// Empty for an empty cell. Throws BadRow.
[[nodiscard]] std::optional<std::int64_t> read_vote_count(const Table& table, const Row& row, Column column);

inline constexpr std::string_view kPrintedVotesSpellings =
    "votes communityvotes votedistribution communityvotedistribution tally communityvote votecounts votetally "
    "votedstats votestats voting votingdistribution uservotes";
/// The answer that most of a site's users chose.
inline constexpr std::string_view kPickSpellings =
    "mostvoted mostvotedanswer mostvotedanswers communityanswer communityanswers communitychoice communitypick "
    "topvoted topvotedanswer votedanswer votedanswers majorityanswer consensus consensusanswer";
inline constexpr std::string_view kVoteTotalSpellings = "totalvotes votestotal total";
inline constexpr std::string_view kUncountableVotes = "the counts and percentages cannot be brought to one scale.";

}  // namespace ogive::data

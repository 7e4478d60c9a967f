#pragma once

#include <string>
#include <vector>

#include "ogive/data/banks/notation/vote_shares.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/reading.hpp"

namespace ogive::data {

/// Votes for one answer, which only the bank can interpret: letters, a number or an option's text.
struct WrittenVote {
  std::string answer;
  VoteEntry figures;
  std::size_t line = 0;
};

/// What one source says about one item.
struct WrittenTally {
  std::string item;
  std::string source;
  std::optional<std::int64_t> total;
  std::vector<WrittenVote> votes;
};

/// Reads `item,answer,votes`, or a row per item with its votes in columns or in one cell. Tallies come in the order
/// of their first rows.
[[nodiscard]] std::vector<WrittenTally> read_vote_rows(InputFile file, Reading& reading, std::string other_formats);

}  // namespace ogive::data

#pragma once

#include <optional>
#include <span>

#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/input/read_question.hpp"

// What those who collect banks leave in a question's texts, whatever format they save them in.

namespace ogive::data {

/// Cuts "Community vote distribution ..." off the stem or the last option. That tally, or one in the explanation,
/// becomes the question's if it has none.
void take_printed_votes(Item& item, std::optional<PrintedVotes>& votes);

/// Cuts "Question #12 Topic 1" off the front of a stem.
void drop_forum_title(std::string& stem);

/// Cuts the stem where it goes on to list the options again, and says whether it did.
bool drop_options_from_stem(Item& item);

/// Drops a last option "N/A" that only fills a column which many questions do not need.
void drop_filler_options(std::span<ReadQuestion> questions, Problems& problems);

}  // namespace ogive::data

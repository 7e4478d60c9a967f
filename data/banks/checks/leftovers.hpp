#pragma once

#include <span>
#include <string>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/input/read_question.hpp"

// What no reader made use of, or put in the wrong place.

namespace ogive::data {

/// The check that follows every reader. It warns of votes and further questions that were taken for a question's text,
/// and holds a question whose text gives away its key.
void account_for(std::span<ReadQuestion> questions, Problems& problems);

/// How the stem, the options or the parts show the key, as in `its stem says "Answer: B"`. Empty if they do not.
[[nodiscard]] std::string giveaway_in(const Item& item);

}  // namespace ogive::data

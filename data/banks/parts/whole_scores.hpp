#pragma once

#include "ogive/data/banks/parts/draft.hpp"

namespace ogive::data {

/// Turns the answers' weights into the smallest whole scores that keep their proportions: 100% and 50% become 2 and 1.
/// Warns if it has to round them.
void make_scores_whole(PartsDraft& draft);

}  // namespace ogive::data

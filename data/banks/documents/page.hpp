#pragma once

#include "ogive/data/banks/documents/cues.hpp"

namespace ogive::data {

/// Gives every part of a question a line of its own, where the layout ran several together, and reads the cues.
[[nodiscard]] Page page_of(Document document);

// Its last steps: what a line is, where only the lines around it can tell.

/// Finds letters without their usual punctuation, keys without a label, and rules drawn in plain text.
void correct_by_neighbours(Page& page);

/// Takes out the lines that a printed bank repeats on every page, wherever the page happened to end.
void drop_running_headers(Page& page);

/// Turns the unlettered options of a copied results page, where "Correct answer" stands above the key, into boxes.
void mark_reviewed_options(Page& page);

}  // namespace ogive::data

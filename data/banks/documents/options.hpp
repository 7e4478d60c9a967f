#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogive/data/banks/documents/outline.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"

namespace ogive::data {

/// A question's options, without their letters and marks.
struct DraftOptions {
  std::vector<Document> texts;
  std::vector<Document> reasons;
  std::vector<std::string> wordings;  // The first line of each.
  Choice ticked;
  OptionVotes votes;
  std::size_t end = 0;  // The first line below them.
};

[[nodiscard]] DraftOptions read_options(const Page& page, const Outline& question);

/// A key that only the look of its options shows.
struct StyledKey {
  Choice key;
  std::string_view style;  // "bold type"
};

/// Finds the options that stand out from the rest, and makes them look alike. With a `stated` key, only a style that
/// shows exactly that key counts.
StyledKey take_styled_key(const Page& page, const OptionList& list, Choice stated, DraftOptions& options);

/// Adds a line that continues the one at `lead`, indented from that one's text.
void continue_text(Document& text, const Page& page, std::size_t at, std::size_t lead);

/// Removes a style that covers the whole line.
void clear_style(Line& line, Span::Kind style);

}  // namespace ogive::data

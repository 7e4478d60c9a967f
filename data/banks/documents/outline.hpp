#pragma once

#include <cstddef>
#include <vector>

#include "ogive/data/banks/documents/openers.hpp"
#include "ogive/data/banks/documents/option_lists.hpp"

namespace ogive::data {

/// Where one question stands.
struct Outline {
  Stretch lines;
  Opener opener;       // Its title, number, heading or "Question:".
  OptionList options;  // Empty if it has none.
  Stretch answer;      // Its entry in a list of answers further down.
  Stretch passage;     // A text above it that it shares with its neighbours.
  Opener section;      // The heading that it stands under.
  bool has_two_lists = false;
  bool passage_stands_apart = false;  // It is a case study. Otherwise it opens the stem, as an instruction does.
  bool passage_end_is_guessed = false;
};

struct PageOutline {
  std::vector<Outline> questions;
  /// Options with a key, and entries of a list of answers, that no question could be found for.
  std::vector<std::size_t> strays;
  /// Long texts between the questions that belong to none.
  std::vector<std::size_t> loose_texts;
};

/// Lists of options are the surest sign of a question, so each is placed in turn: under a new opener, in the stem
/// above it, or in an explanation.
[[nodiscard]] PageOutline outline_of(const Page& page);

/// Gives each question its end, its section and its passage, once all have their beginnings.
void settle_surroundings(const Page& page, PageOutline& outline);

}  // namespace ogive::data

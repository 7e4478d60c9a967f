#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogive/data/records/question_kind.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::data {

inline constexpr std::size_t kMostParts = 26;
inline constexpr std::size_t kLongestTypedAnswer = 500;  // Bytes, in one part.

/// An answer that earns marks in one part.
struct Accepted {
  std::string answer;      // A text, a number with a decimal point, or the letter of one of the part's choices.
  double tolerance = 0.0;  // A number may be this far off, either way.
  bool wildcard = false;   // In a text, * then stands for any characters and \* for a star.
  int score = 1;           // Below the part's highest for an answer that is partly right.
  bool by_owner = false;   // Accepted after the import, which a later one must not undo.

  friend bool operator==(const Accepted&, const Accepted&) = default;
};

/// One thing that the learner types or picks: a whole short answer, a blank, a statement, a pair or a place in an
/// order.
struct Part {
  PartKind kind = PartKind::text;
  Text prompt;                // The statement, or the left side of a pair; otherwise often empty.
  std::vector<Text> choices;  // For a pick: 2 to kMostOptions, all different.
  std::vector<Accepted> accepted;
  bool match_case = false;

  friend bool operator==(const Part&, const Part&) = default;
};

}  // namespace ogive::data
